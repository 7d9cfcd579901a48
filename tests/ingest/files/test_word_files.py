import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.ingest.helpers import read


def test_marks_tables_and_pages(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Zine 3"
    document.styles.add_style("Failed", WD_STYLE_TYPE.CHARACTER).font.underline = True
    paragraph = document.add_paragraph("France:\t")
    paragraph.add_run("A Par").underline = True
    paragraph.add_run("-Bur", "Failed")
    paragraph.add_run(", ", "Failed").underline = False
    paragraph.add_run("Mun").font.strike = True
    paragraph.add_run("secret").font.hidden = True
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Italy", "4"), strict=True):
        cell.text = text
    document.add_page_break()
    document.add_paragraph("Press")
    document.save(path := tmp_path / "a.docx")
    assert read(path) == "Zine 3\n\nFrance:\t{A Par-Bur}, [Mun]\nItaly\t4"
    assert read(path, 2).strip() == "Press"


def test_tracked_changes_read_as_accepted(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("A Par-")
    for tag, text in (("del", "Pic"), ("ins", "Bur")):
        paragraph._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}><w:r><w:t>{text}</w:t></w:r></w:{tag}>"))
    document.save(path := tmp_path / "a.docx")
    assert read(path) == "A Par-Bur"
