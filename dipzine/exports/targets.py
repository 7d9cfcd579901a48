"""Where an export may be written."""

from pathlib import Path

from dipzine.errors import WrongUsage


def outside(archive: Path, target: Path) -> Path:
    """The target's full path. Raises WrongUsage if it is inside the archive, or cannot be written."""
    if archive.resolve() in target.resolve().parents:
        raise WrongUsage(f"{target} is inside the archive. Write exports somewhere else.")
    if (target.exists() and not target.is_file()) or not target.resolve().parent.is_dir():
        raise WrongUsage(f"Cannot write {target}: name an ordinary file in a folder that exists.")
    return target.resolve()
