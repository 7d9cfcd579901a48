"""The exports, as downloads. They have withheld pages too."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Response

from api.desk.guards import Page
from api.desk.state import TheDesk
from api.pages.issues import download_name
from dipzine.errors import WrongUsage
from dipzine.exports.records import TABLES
from ingest.errors import UnreadableFile

router = APIRouter(route_class=Page)
CSV_FILES = sorted([*TABLES, "findings"])


@router.get("/export.json")
def whole_archive(desk: TheDesk) -> Response:
    desk.archive.export_json(stream := io.StringIO())
    return _download("archive.json", stream.getvalue().encode(errors="replace"))


@router.get("/export/{records}.csv")
def table(desk: TheDesk, records: str) -> Response:
    stream = io.StringIO(newline="")
    if records == "findings":
        desk.archive.export_findings(stream)
    else:
        desk.archive.export_records(stream, records)
    # Excel needs the byte order mark to read UTF-8.
    return _download(f"{records}.csv", stream.getvalue().removeprefix("\ufeff").encode("utf-8-sig", errors="replace"))


@router.get("/export/issues/{id}.{form}")
def issue(desk: TheDesk, id: str, form: Literal["pdf", "hocr", "alto"]) -> Response:
    archive = desk.archive
    write = {"pdf": archive.export_pdf, "hocr": archive.export_hocr, "alto": archive.export_alto}[form]
    name = download_name(archive.issue(id), "alto.xml" if form == "alto" else form)
    with TemporaryDirectory() as folder:
        try:
            write(id, path := Path(folder, name))
        except UnreadableFile as error:
            raise WrongUsage(str(error)) from error
        return _download(name, path.read_bytes())


def _download(name: str, data: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, headers=headers, media_type="application/octet-stream")
