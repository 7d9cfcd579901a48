import csv
import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from dipzine import WrongUsage
from dipzine.queries.spreadsheets import read_sheet
from tests.dipzine.helpers import write


@pytest.mark.parametrize(
    ("typed", "read", "reported"),
    [
        (["25/05/1974", "05/25/74", "1974-05-25 00:00:00", "25-May-74", "5/1974"], ["1974-05"] * 5, 0),
        (["Sep-76", "76-Sep", "Sept 1976"], ["1976-09"] * 3, 0),
        (["25/05/1974", "03/06/1974"], ["1974-05", "1974-06"], 0),
        (["03/06/1974"], ["1974"], 1),
        (["May-05", "soon"], [None, None], 2),
    ],
)
def test_a_date_keeps_its_month_or_is_reported(tmp_path, typed, read, reported):
    rows = "".join(f"Bowsprit,{number},{date}\n" for number, date in enumerate(typed, 1))
    sheet = read_sheet(write(tmp_path, "list.csv", f"zine,issue,date\n{rows}"))
    assert ([row.date for row in sheet.rows], len(sheet.unread)) == (read, reported)


def test_a_workbook_that_misstates_its_size_loses_no_rows(tmp_path):
    book = Workbook()
    for row in [("zine", "issue", "box"), *(("Bowsprit", number, "B") for number in range(1, 8))]:
        book.active.append(row)
    book.save(honest := io.BytesIO())
    with zipfile.ZipFile(honest) as source, zipfile.ZipFile(tmp_path / "list.xlsx", "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(rb'<dimension ref=".*?"', b'<dimension ref="A1:B2"', source.read(name)))
    assert [row.box for row in read_sheet(tmp_path / "list.xlsx").rows] == ["B"] * 7


def test_columns_that_we_do_not_know_are_kept(archive, tmp_path):
    archive.ingest()
    archive.import_holdings(write(tmp_path, "list.csv", "zine,issue,Notes,Copies\nBowsprit,4,=torn,2\nBowsprit,5,,1\n"))
    archive.export_records(stream := io.StringIO(), "catalogue")
    rows = list(csv.DictReader(io.StringIO(stream.getvalue())))
    assert [(row["issues"], row["Notes"], row["Copies"]) for row in rows] == [("4", "'=torn", "2"), ("5", "", "1")]


@pytest.mark.parametrize("run", ["1-99999999", "123456", "3 and then some"])
def test_a_run_that_is_only_partly_read_is_refused(gazette, tmp_path, run):
    with pytest.raises(WrongUsage, match="not a run"):
        gazette.mark("Marmalade Gazette", run, "paper")


def test_an_absurd_run_in_a_typed_list_is_reported(tmp_path):
    sheet = read_sheet(write(tmp_path, "list.txt", "Bowsprit 1-3\nTopsail 1-99999999\n"))
    assert ([row.zine for row in sheet.rows], len(sheet.unread)) == (["Bowsprit"], 1)
