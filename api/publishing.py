"""Writes the researchers' pages as files, by following every link from the front page."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from starlette.routing import compile_path

from api.pages import ROUTES
from api.pages.visit import Moved, Reply, Visit
from api.search_files import search_files
from api.templating import STATIC, TITLE
from corpus.errors import ArchiveError
from corpus.files import replacing, write_whole
from corpus.folder import Folder
from corpus.upkeep import Publication, hidden_now, note_upkeep
from dipzine.archive import Archive
from dipzine.errors import NotFound, WrongUsage
from dipzine.progress import OnProgress, Problem, Progress, Stage
from dipzine.reading_room import ReadingRoom, View
from dipzine.reading_room.addresses import issue_key
from dipzine.wording import readable
from ingest.errors import UnreadableFile

LEDGER, UNFINISHED = "dipzine-site.json", "UNFINISHED.txt"
_WARNING = (
    b"This site is half written, and may still have withheld pages. Run `dipzine publish` again before you upload it.\n"
)
_ROUTES = [(*compile_path(f"/{pattern}"), page) for pattern, page in ROUTES]
# Whatever is in these and is not part of the site is deleted, which is how a page that is withheld later goes.
# An earlier release kept its search index in `pagefind`.
_OUR_FOLDERS = {"static", "pagefind", *(pattern.partition("/")[0] for pattern, _ in ROUTES if pattern)}


@dataclass(slots=True)
class PublishReport:
    """Counts of files. `left_out` counts the findings that are not shown because nobody has reviewed them."""

    written: int = 0
    unchanged: int = 0
    removed: int = 0
    left_out: int = 0
    problems: list[Problem] = field(default_factory=list)


def publish(
    archive: Archive,
    target: Path,
    *,
    unreviewed: bool = False,
    url: str = "",
    title: str = TITLE,
    progress: OnProgress | None = None,
) -> PublishReport:
    """Write the site into `target`. Without the `url` that it will have there are no IIIF manifests."""
    if url and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
        raise WrongUsage(f"'{url}' is not a site's address, such as https://example.org/zines.")
    room, folder = ReadingRoom(archive, unreviewed=unreviewed), Folder(archive.path)
    record = Publication(
        path=readable(target.absolute()),
        entries=len(folder.decisions.history()),
        url=url,
        title=title,
        unreviewed=unreviewed,
        hidden=hidden_now(folder),
    )
    view = room.complete_view(progress)
    site = _Site(_checked(target, archive.path))
    origin = url and f"{url.rstrip('/')}/"

    def visit(address: str) -> Visit:
        return Visit(view, address, title, origin, published=True)

    waiting = ["", "search/", *_former_addresses(view)]
    seen = set(waiting)
    for done, address in enumerate(waiting):
        if progress:
            progress(Progress(Stage.WRITING_PAGES, done, len(waiting)))
        this = visit(address)
        try:
            site.keep(address, _reply(this))
        except (NotFound, UnreadableFile) as error:
            site.report.problems.append(Problem(address, str(error)))
        waiting += sorted(link for link in this.links - seen if not link.startswith("static/"))
        seen |= this.links
    site.copy(STATIC, "static")
    if progress:
        progress(Progress(Stage.INDEXING, 0, 0))
    for address, body in search_files(view):
        site.keep(address, Reply(body, "application/json"))
    if room.complete_view().state.said != view.state.said:
        raise ArchiveError("The archivist made a change while the site was being written. Run `dipzine publish` again.")
    site.sweep(_OUR_FOLDERS)
    site.close()
    (site.folder / UNFINISHED).unlink()
    note_upkeep(folder, publication=record)
    site.report.left_out = len(ReadingRoom(archive).view().findings.entries) - len(view.findings.entries)
    return site.report


def _checked(target: Path, archive: Path) -> Path:
    target, archive = target.resolve(), archive.resolve()
    if target.is_relative_to(archive) or archive.is_relative_to(target):
        raise WrongUsage(f"{target} and the archive must not be one inside the other. Choose another folder.")
    if target.is_file():
        raise WrongUsage(f"{target} is a file. A site is a folder.")
    target.mkdir(parents=True, exist_ok=True)
    if not (target / LEDGER).exists() and any(not path.name.startswith(".") for path in target.iterdir()):
        raise WrongUsage(f"{target} holds other files. Give a new or empty folder, or one that dipzine has published.")
    return target


def _former_addresses(view: View) -> Iterator[str]:
    former = {
        "games": view.games.former,
        "findings": view.findings.former,
        "people": view.people.former,
        "zines": view.zines.former,
        "variants": view.variants.former,
    }
    for section, keys in former.items():
        yield from (f"{section}/{key}/" for key in keys)
    for document, pages in view.moved_pages.items():
        yield from (f"issues/{issue_key(document)}/{number}/" for number in pages)
        if 1 in pages:
            yield f"issues/{issue_key(document)}/"


def _reply(visit: Visit) -> Reply:
    for pattern, _, converters, page in _ROUTES:
        if found := pattern.match(f"/{visit.address}"):
            try:
                return page(visit, **{name: converters[name].convert(v) for name, v in found.groupdict().items()})
            except Moved as moved:
                return visit.render("moved.html", address=moved.address)
    raise NotFound("There is no such page.")


class _Site:
    """The folder being written. Its ledger has a key for each picture and original, to spare making them again."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.report = folder, PublishReport()
        self._files: set[Path] = set()
        self._keys: dict[str, str] = {}
        self._known: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            self._known = dict(json.loads((folder / LEDGER).read_bytes()))
        if not (folder / LEDGER).exists():
            write_whole(folder / LEDGER, b"{}")
        for draft in folder.glob(".*.part"):
            draft.unlink()
        write_whole(folder / UNFINISHED, _WARNING)

    def keep(self, address: str, reply: Reply) -> None:
        path = self.folder / (f"{address}index.html" if reply.media_type == "text/html" else address)
        body = reply.body
        if reply.key and self._known.get(address) == reply.key and path.is_file():
            self.report.unchanged += 1
        elif isinstance(body, Path):
            self._write(path, lambda draft: shutil.copyfile(body, draft))
        else:
            data = body() if callable(body) else body.encode(errors="replace")
            if path.is_file() and path.read_bytes() == data:
                self.report.unchanged += 1
            else:
                self._write(path, lambda draft: draft.write_bytes(data))
        self._files.add(path)
        if reply.key:
            self._keys[address] = reply.key

    def _write(self, path: Path, write: Callable[[Path], object]) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, flush=False) as draft:
            write(draft)
        self.report.written += 1

    def copy(self, source: Path, name: str) -> None:
        for path in source.rglob("*"):
            if path.is_file():
                self.keep(f"{name}/{path.relative_to(source).as_posix()}", Reply(path.read_bytes, ""))

    def sweep(self, folders: set[str]) -> None:
        for name in folders:
            for path in sorted((self.folder / name).rglob("*"), reverse=True):
                if path.is_dir() and not path.is_symlink():
                    with suppress(OSError):
                        path.rmdir()
                elif path not in self._files:
                    path.unlink()
                    self.report.removed += 1

    def close(self) -> None:
        if self._keys != self._known:
            write_whole(self.folder / LEDGER, json.dumps(self._keys, indent=0, sort_keys=True).encode())
