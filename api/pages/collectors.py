"""Pages for collectors: the wanted list as text, and their own list set beside what the archive holds."""

import io
import json
import zipfile
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from api.pages.visit import Reply, Route, Visit
from api.templating import templates
from dipzine.errors import WrongUsage
from dipzine.queries.donations import weigh_offer
from dipzine.queries.spreadsheets import Sheet, read_sheet
from dipzine.wording import size
from extract.mastheads.titles import title_key
from extract.records.numbers import as_run
from ingest.errors import UnreadableFile

CHECK = "wanted/check/"
LARGEST_LIST = 300_000
_LARGEST_UNPACKED = 3_000_000
# Anyone may send one, so none of these needs OCR or another program.
_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx")


def wanted_text(visit: Visit) -> Reply:
    by_title = sorted(visit.view.wanted, key=lambda wanted: title_key(wanted.zine))
    text = "; ".join(f"{wanted.zine} {wanted.ranges}" for wanted in by_title)
    return Reply(f"\ufeff{text}\n", "text/plain", download="wanted.txt")


def check(visit: Visit, typed: str = "", file: tuple[str, bytes] | None = None) -> Reply:
    """The form, with the answer to what was `typed` there or to a `file`'s name and bytes. Nothing is kept."""
    offer = problem = None
    if file or typed.strip():
        try:
            offer = weigh_offer(_read(*file or ("list.txt", typed.encode(errors="replace"))), visit.view.shelves)
        except WrongUsage as error:
            problem = str(error)
    return visit.render("check.html", typed=typed, offer=offer, problem=problem, suffixes=_SUFFIXES)


def _read(name: str, data: bytes) -> Sheet:
    suffix = PurePath(name).suffix.lower()
    if suffix not in _SUFFIXES:
        raise WrongUsage("Please send the list as plain text, CSV or XLSX, or paste it.")
    if len(data) > LARGEST_LIST or _unpacked_size(data) > _LARGEST_UNPACKED:
        raise WrongUsage(f"That list is too long. Please send it in parts of under {size(LARGEST_LIST)}.")
    with TemporaryDirectory() as folder:
        (path := Path(folder, f"list{suffix}")).write_bytes(data)
        try:
            return read_sheet(path)
        except UnreadableFile as error:
            raise WrongUsage(str(error).replace(str(path), "That list cannot be read")) from error


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            return sum(member.file_size for member in packed.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return len(data)


def shelves(visit: Visit) -> Reply:
    """What check.js needs to know of each zine, to answer in a published site."""
    zines, known = visit.view.shelves, []
    others = zines.titles.others()
    for title in zines.every():
        holdings, wanted = zines.holdings(title), zines.wanted(title)
        known.append(
            {
                "title": title,
                "keys": sorted({title_key(each) for each in (title, *others.get(title, ()))}),
                "held": (*holdings.issues, *holdings.on_paper),
                "wanted": wanted.issues if wanted else (),
                "first": wanted.first if wanted else (),
            }
        )
    return Reply(json.dumps(known, ensure_ascii=False, separators=(",", ":")), "application/json")


templates.filters["as_run"] = as_run

ROUTES: list[Route] = [("wanted/wanted.txt", wanted_text), (CHECK, check), ("wanted/shelves.json", shelves)]
