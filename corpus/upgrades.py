"""Brings an archive of an older format up to date, after a safety copy."""

import shutil
from collections.abc import Callable
from pathlib import Path

from corpus.files import replacing, write_whole

# The step from each format to the next. A step may rewrite the files of `_REWRITABLE`, and no others.
STEPS: dict[int, Callable[[Path], None]] = {}
MARKER = "dipzine-archive.json"
_REWRITABLE = ("decisions.jsonl", "settings.toml")


def write_marker(root: Path, version: int) -> None:
    write_whole(root / MARKER, b'{"format": %d}\n' % version)


def upgrade(root: Path, version: int) -> None:
    """Migrate the archive by one format. If an earlier try was stopped, start again from the safety copy."""
    safety = root / f"format-{version}-copy"
    if (safety / MARKER).exists():
        _copy(safety, root)
    else:
        safety.mkdir(exist_ok=True)
        _copy(root, safety)
        write_marker(safety, version)
    STEPS[version](root)
    write_marker(root, version + 1)
    # From now on it is only a keepsake: were the old format put back by hand, it would be out of date.
    (safety / MARKER).replace(safety / f"{MARKER}.old")


def _copy(source: Path, target: Path) -> None:
    for name in _REWRITABLE:
        if (source / name).exists():
            with replacing(target / name) as draft:
                shutil.copyfile(source / name, draft)
