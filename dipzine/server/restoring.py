"""Puts a backup in the place of the archive that is being served, where that can lose nothing."""

import shutil
from datetime import datetime
from pathlib import Path

from corpus.bags import read_manifest
from corpus.decisions import DecisionLog
from corpus.folder import Folder
from dipzine.archive import Archive
from dipzine.errors import WrongUsage
from dipzine.pipeline.results import IngestReport
from dipzine.progress import OnProgress
from dipzine.server.served_archive import ServedArchive


def restore_in_place(served: ServedArchive, bag: Path, progress: OnProgress | None) -> tuple[IngestReport, Path]:
    """Restore beside the archive, and then change places with it. Returns the report, and where the old one is kept."""
    root = served.path.resolve()
    _require_all_in_backup(served, bag)
    stamp = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    new, old = (root.with_name(f"{root.name} ({words} {stamp})") for words in ("restored", "until"))
    report = Archive(new).restore(bag, progress=progress)
    served.stop()
    try:
        _require_all_in_backup(served, bag)  # The desk has been open meanwhile.
        if Folder(root).has_writer():
            raise WrongUsage("Another dipzine is writing to this archive.")
        shutil.copy2(root / "access.json", new)
        root.rename(old)
        new.rename(root)
    except (OSError, WrongUsage) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise WrongUsage(
            f"The backup is restored in {new}, but could not take this archive's place. {cause}"
        ) from error
    finally:
        served.resume()
    return report, old


def _require_all_in_backup(served: ServedArchive, bag: Path) -> None:
    """Raise WrongUsage if the archive has a file or a change that the backup lacks. It might be a withholding."""
    read_manifest(bag)
    ours, theirs = Folder(served.path).decisions.snapshot(), DecisionLog(bag / "data" / "decisions.jsonl").snapshot()
    if not theirs.startswith(ours) or any(upload.is_pending for upload in served.inbox.uploads()):
        raise WrongUsage(
            "This archive has files or changes that the backup lacks, so it is not replaced. "
            "Name a new folder to restore into."
        )
