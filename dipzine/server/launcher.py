"""A file for the desktop that serves an archive when it is double-clicked. Closing its window stops the server."""

import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_desktop_path

from dipzine.errors import WrongUsage
from dipzine.wording import printable, single_line

_ICON = Path(__file__).parents[2] / "api" / "static" / "icon.svg"
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*]')
# Every launcher has these words, by which it is known for one of ours.
_MARK = "Made by dipzine shortcut"


def write_launcher(archive: Path, title: str, folder: Path | None = None, platform: str = sys.platform) -> Path:
    """Write the launcher, and return its path. It replaces an earlier one of the same title, and no other file."""
    title = single_line(title) or "dipzine"
    if printable(str(archive)) != str(archive):
        raise WrongUsage("A launcher cannot name this archive's folder. Rename the folder.")
    command = [sys.executable, "-P", "-m", "dipzine", "--archive", str(archive), "serve", f"--title={title}"]
    if platform == "win32":
        suffix, text = ".cmd", _batch_file(command)
    elif platform == "darwin":
        suffix, text = ".command", _shell_script(command)
    else:
        suffix, text = ".desktop", _desktop_entry(command, title)
    name = _NOT_IN_A_FILE_NAME.sub("", title).strip(". ")[:80] or "dipzine"
    path = (folder or user_desktop_path()) / f"{name}{suffix}"
    if path.exists() and _MARK.encode() not in path.read_bytes():
        raise WrongUsage(f"{path} is in the way. Move it, or give another title.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    path.chmod(0o755)
    if suffix == ".desktop" and (gio := shutil.which("gio")):  # GNOME runs only a launcher that is marked as trusted.
        subprocess.run([gio, "set", str(path), "metadata::trusted", "true"], capture_output=True)
    return path


def _shell_script(command: Sequence[str]) -> str:
    return f"#!/bin/sh\n# {_MARK}\nexec {shlex.join(command)}\n"


def _batch_file(command: Sequence[str]) -> str:
    """`chcp` has the rest read as UTF-8. `pause` keeps an error in view."""
    words = ('"{}"'.format(word.replace('"', "'").replace("%", "%%").rstrip("\\")) for word in command)
    return "\r\n".join(["@echo off", f"rem {_MARK}", "chcp 65001 >nul", " ".join(words), "if errorlevel 1 pause", ""])


def _desktop_entry(command: Sequence[str], title: str) -> str:
    """As freedesktop.org specifies: each argument is quoted, and then the whole value is escaped."""
    quoted = ('"{}"'.format(re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%")) for word in command)
    fields = {"Type": "Application", "Name": title, "Comment": _MARK, "Exec": " ".join(quoted), "Terminal": "true"}
    lines = (f"{name}={value}".replace("\\", "\\\\") for name, value in (fields | {"Icon": _ICON}).items())
    return "\n".join(["[Desktop Entry]", *lines, ""])
