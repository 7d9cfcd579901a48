"""What a run of the command line costs. Linux or macOS."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
REAL_ISSUES = SHARED / "sets" / "prince" / "issues"


class Cost(NamedTuple):
    """Processor seconds, and the peak megabytes of the largest process."""

    seconds: float
    megabytes: float = 0


def start(archive: Path, *words: object, output: int = subprocess.DEVNULL) -> "subprocess.Popen[str]":
    command = [sys.executable, "-m", "dipzine", "--archive", str(archive), *map(str, words)]
    return subprocess.Popen(command, stdout=output, cwd=ROOT, text=True)


def cost_of(process: "subprocess.Popen[str]", *, must_succeed: bool = True) -> Cost:
    _, process.returncode, used = os.wait4(process.pid, 0)
    if process.returncode and must_succeed:
        sys.exit(f"{process.args} failed")
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def dipzine(archive: Path, *words: object) -> Cost:
    return cost_of(start(archive, *words))
