import csv
import io

import pypdfium2
import pytest
from diplomacy.utils.export import from_saved_game_format

from dipzine import UnreadableFile
from tests.dipzine.helpers import TYPED, exported, needs_tesseract, page_image, run


def test_the_json_export_has_the_promised_fields(gazette):
    export = exported(gazette)
    issue, (game,), finding = export["issues"][0], export["games"], export["findings"][1]
    assert [issue[key] for key in ("file", "zine", "number", "year")] == [
        TYPED[0].name,
        "The Marmalade Gazette",
        "1",
        1974,
    ]
    assert "aunt's pantry" in issue["pages"][0]["text"]
    order = game["phases"][0]["orders"][0]
    assert [order[key] for key in ("power", "order", "published")] == ["Austria", "A VIE - GAL", "failed"]
    assert "Vie-Gal" in issue["pages"][order["source"]["page"] - 1]["text"].split("\n")[order["source"]["line"] - 1]
    assert (finding["game"], finding["phase"], finding["verdict"]) == ("1974ZQ", "S1902M", "error")
    assert [(w["zine"], w["issues"], w["first"]) for w in export["wanted"]] == [("The Marmalade Gazette", ["5"], ["5"])]


def test_a_saved_game_loads_in_the_diplomacy_package_and_replays_there(gazette):
    saved = gazette.export_saved_game("1974ZQ")
    assert len(from_saved_game_format(saved).get_phase_history()) == len(saved["phases"]) - 1
    game = from_saved_game_format(saved | {"phases": saved["phases"][:1]})
    for phase in saved["phases"][:2]:
        assert game.get_current_phase() == phase["name"]
        for power, orders in phase["orders"].items():
            game.set_orders(power, orders)
        game.process()
    after = saved["phases"][2]["state"]
    assert {p: sorted(units) for p, units in game.get_units().items()} == {
        p: sorted(units) for p, units in after["units"].items()
    }
    assert sorted(game.get_centers("GERMANY")) == sorted(after["centers"]["GERMANY"])


def test_a_game_as_text(gazette):
    text = gazette.export_game_text("74zq")
    assert "  A VIE - GAL (failed)\n" in text
    assert text.index("Fall 1902") < text.index("Spring 1903: not in the archive.") < text.index("Fall 1903")


def test_no_cell_of_the_csv_is_a_formula(archive):
    archive.ingest(TYPED, zine='=HYPERLINK("x")')
    archive.export_findings(stream := io.StringIO())
    rows = list(csv.DictReader(io.StringIO(stream.getvalue())))
    assert {row["zine"] for row in rows} == {'\'=HYPERLINK("x")'}
    assert len(rows) == len(archive.findings())


@needs_tesseract
def test_an_issue_as_searchable_pdf_and_hocr(archive, tmp_path):
    page_image(tmp_path / "Bowsprit 7" / "1.png", "lighthouse")
    page_image(tmp_path / "Bowsprit 7" / "2.png", "harbour")
    archive.ingest(tmp_path / "Bowsprit 7", pages=True)
    archive.export_pdf("bowsprit no. 7", tmp_path / "out.pdf")
    with pypdfium2.PdfDocument(tmp_path / "out.pdf") as pdf:
        assert "harbour" in pdf[1].get_textpage().get_text_range()
    hocr = run(archive.path, "export", "--format", "hocr", "--issue", "Bowsprit 7").stdout
    assert "ocrx_word" in hocr
    assert "lighthouse" in hocr


def test_a_typed_issue_has_no_pages_to_export(gazette, tmp_path):
    (out := tmp_path / "out.pdf").write_text("earlier")
    with pytest.raises(UnreadableFile, match="no page images"):
        gazette.export_pdf("Marmalade Gazette 1", out)
    assert list(tmp_path.iterdir()) == [out]
    assert out.read_text() == "earlier"


def test_an_export_cannot_overwrite_the_archive(gazette):
    log = gazette.path / "decisions.jsonl"
    before = log.read_bytes()
    assert run(gazette.path, "export", "-o", log).returncode == 2
    assert log.read_bytes() == before
