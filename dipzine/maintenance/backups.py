"""Copies an archive into a BagIt bag and back. A bag holds what cannot be made again, and the OCR."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from corpus.bags import BagWriter, clear_bag, copy_hashed, is_bag, read_manifest
from corpus.decisions import DecisionLog
from corpus.errors import ArchiveError
from corpus.folder import MARKER, Folder
from corpus.originals import sha256_of
from corpus.settings import BOARD_FILE
from corpus.upkeep import Copy, note_upkeep
from dipzine.errors import WrongUsage
from dipzine.progress import OnProgress, Problem, Stage, in_turn
from dipzine.wording import readable

_LOG, _SETTINGS = "decisions.jsonl", "settings.toml"
_ORIGINAL = re.compile(r"originals/[0-9a-f]{2}/[0-9a-f]{64}")
_STORED_PAGE = re.compile(r"readings/[0-9a-f]{2}/[0-9a-f]{64}/[a-z0-9-]+\.json\.gz")
_UPLOAD = re.compile(r"inbox/[0-9a-f]+-[0-9a-f]+/(?:[0-9]+|upload\.json)")
_BOARD = re.compile(f"boards/{BOARD_FILE}")
_UNFINISHED, _UNFINISHED_BAG = ".restoring", ".backing-up"
_OTHERS = ("finding-ids.json", "left-out.json", "decisions-set-aside.txt")


@dataclass(frozen=True, slots=True)
class Backup:
    """`size` is in bytes. `problems` are faults of the archive, which the bag therefore shares."""

    path: str
    originals: int
    size: int
    problems: tuple[Problem, ...]


def back_up(folder: Folder, target: Path, progress: OnProgress | None) -> Backup:
    """Write the archive into a new bag. It takes no lock, since a writer may be busy for weeks."""
    folder.check()
    folder.require_whole_log()
    if target.resolve().is_relative_to(folder.root.resolve()):
        raise WrongUsage(f"{target} is inside the archive. Put the backup somewhere else, best on another disk.")
    if (target / _UNFINISHED_BAG).exists() and not is_bag(target):
        clear_bag(target)
    if target.exists() and (not target.is_dir() or any(_visible(target))):
        raise WrongUsage(f"{target} is in use. Give a new or empty folder, so that no earlier backup is overwritten.")
    target.mkdir(parents=True, exist_ok=True)
    (target / _UNFINISHED_BAG).touch()
    (target / "data").mkdir()
    bag, entries = BagWriter(target), len(folder.decisions.history())
    try:
        problems = list(_fill(bag, folder, progress))
        bag.finish({"Bag-Software-Agent": f"dipzine {version('dipzine')}", "External-Description": "A zine archive"})
    except BaseException:
        clear_bag(target)
        raise
    finally:
        (target / _UNFINISHED_BAG).unlink(missing_ok=True)
    problems += _faults(bag, DecisionLog(target / "data" / _LOG))
    note_upkeep(folder, backup=Copy(path=readable(target.absolute()), entries=entries))
    return Backup(str(target), sum(map(bool, map(_ORIGINAL.fullmatch, bag.hashes))), bag.size, tuple(problems))


def _fill(bag: BagWriter, folder: Folder, progress: OnProgress | None) -> Iterator[Problem]:
    """Copy the archive's files into the bag, in an order that cannot miss an upload on its way into the log."""
    yield from _copy(bag, folder.root, _names(folder.root, "inbox/*/upload.json", _UPLOAD), None)
    yield from _copy(bag, folder.root, _names(folder.root, "inbox/*/[0-9]*", _UPLOAD), None)
    bag.add(_LOG, folder.decisions.snapshot())
    originals = _names(folder.root, "originals/*/*", _ORIGINAL)
    pages = _names(folder.root, "readings/*/*/*", _STORED_PAGE)
    boards = _names(folder.root, "boards/*", _BOARD)
    yield from _copy(bag, folder.root, [MARKER, _SETTINGS, *boards, *_OTHERS, *originals, *pages], progress)


def _names(root: Path, where: str, pattern: re.Pattern[str]) -> list[str]:
    return sorted(filter(pattern.fullmatch, (path.relative_to(root).as_posix() for path in root.glob(where))))


def _copy(bag: BagWriter, root: Path, names: list[str], progress: OnProgress | None) -> Iterator[Problem]:
    for name in in_turn(Stage.BACKING_UP, names, progress):
        try:
            file = (root / name).open("rb")
        except FileNotFoundError:
            continue
        except OSError as error:
            yield Problem(name, f"it could not be read: {error.strerror}")
            continue
        with file:
            bag.add(name, file)


def _faults(bag: BagWriter, log: DecisionLog) -> Iterator[Problem]:
    try:
        names = log.original_names()
    except ArchiveError as error:
        names = {}
        yield Problem(_LOG, str(error))
    for sha256, name in names.items():
        copied = bag.hashes.get(f"originals/{sha256[:2]}/{sha256}")
        if copied != sha256:
            yield Problem(name, f"its original is {'altered' if copied else 'missing'}: keep your earlier backups")


def unpack(bag: Path, folder: Folder, progress: OnProgress | None) -> list[Problem]:
    """Copy a bag into a new archive, checking each file.

    Only files of the kinds that we put in a bag come out of it: never an index, and never a path of its choosing.
    """
    hashes = read_manifest(bag)
    for name in (MARKER, _LOG):
        if name not in hashes:
            raise ArchiveError(f"{bag} is not a backup of a dipzine archive: it lists no data/{name}.")
    last = [name for name in (_SETTINGS, _LOG, MARKER) if name in hashes]
    for name in last:
        if not _is_within(bag, name) or sha256_of(bag / "data" / name) != hashes[name]:
            raise ArchiveError(f"{bag / 'data' / name} is missing or damaged. Restore from another backup.")
    Folder(bag / "data").format()
    _claim(folder, bag)
    kinds = (_ORIGINAL, _STORED_PAGE, _UPLOAD, _BOARD)
    names = [name for name in hashes if any(kind.fullmatch(name) for kind in kinds)]
    names += [name for name in _OTHERS if name in hashes]
    problems = []
    for name in in_turn(Stage.RESTORING, [*names, *last], progress):
        if fault := _take(bag, name, hashes[name], folder.root / name):
            cure = "the page is read again" if _STORED_PAGE.fullmatch(name) else "look for it in another backup"
            problems.append(Problem(f"data/{name}", f"it is {fault} in the backup; {cure}"))
    (folder.root / _UNFINISHED).unlink()
    return problems


def _claim(folder: Folder, bag: Path) -> None:
    """Take a new or empty folder for a restore, or one in which a restore was stopped."""
    root = folder.root
    if root.resolve().is_relative_to(bag.resolve()):
        raise WrongUsage(f"{root} is inside the backup. Give --archive a folder elsewhere.")
    resumed = (root / _UNFINISHED).exists() and not folder.exists()
    if root.exists() and not resumed and (not root.is_dir() or any(_visible(root))):
        raise ArchiveError(f"{root} is in use. Restore into a new or empty folder: dipzine --archive NEW restore {bag}")
    root.mkdir(parents=True, exist_ok=True)
    (root / _UNFINISHED).touch()


def _take(bag: Path, name: str, sha256: str, target: Path) -> str | None:
    """Copy one file out of the bag, and return its fault if any. A damaged original is kept, as it may be the last."""
    if not _is_within(bag, name):
        return "missing"
    with (bag / "data" / name).open("rb") as file:
        sound = copy_hashed(file, target) == sha256
    if target.name == "upload.json":
        sound = sound and _is_own_record(target)
    if not sound and not _ORIGINAL.fullmatch(name):
        target.unlink()
    return None if sound else "damaged"


def _is_own_record(path: Path) -> bool:
    """Whether an upload's record is in the folder that its id names."""
    with suppress(ValueError, KeyError, TypeError):
        return bool(json.loads(path.read_bytes())["id"] == path.parent.name)
    return False


def _is_within(bag: Path, name: str) -> bool:
    path = bag / "data" / name
    return path.is_file() and path.resolve().is_relative_to(bag.resolve())


def _visible(folder: Path) -> Iterator[Path]:
    return (path for path in folder.iterdir() if not path.name.startswith(".") and path.name != "lost+found")
