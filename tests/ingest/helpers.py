"""Makes typeset PDFs and scans of them. Copy is text in which {braces} underline and [brackets] strike out."""

import io
import re

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from ingest.options import ReadOptions
from ingest.pages import MarkKind
from ingest.reader import read_page

OPTIONS = ReadOptions()
REPORT = """\
1971XY   Spring 1902

France (Holt): {A Par-Bur}, A Mar-Spa, F Bre-Mid.
Germany (Dunn): {A Mun-Bur}, A Ber-Kie,
     F Kie-Den."""
SMALL = (360, 130)


def draw(canvas, copy, x=20, top=105, font="Courier", size=11, overtype=None):
    canvas.setFont(font, size)
    canvas.setLineWidth(size / 18)
    for row, line in enumerate(copy.splitlines()):
        left, y = x, top - row * size * 1.15
        for run in re.split(r"(\{.*?\}|\[.*?\])", line):
            text = run.strip("{}[]")
            right = left + canvas.stringWidth(text, font, size)
            canvas.drawString(left, y, text)
            if run.startswith("[") and overtype:
                canvas.drawString(left, y, overtype * len(text))
            elif run.startswith(("{", "[")):
                height = y + size * (-0.17 if run[0] == "{" else 0.26)
                canvas.line(left, height, right, height)
            left = right


def pdf_of(*painters, size=SMALL, **options):
    """A PDF with a page for each painter: copy, or a function of the canvas."""
    data = io.BytesIO()
    canvas = Canvas(data, size, **options)
    for painter in painters:
        painter(canvas) if callable(painter) else draw(canvas, painter)
        canvas.showPage()
    canvas.save()
    return data.getvalue()


def rendered(pdf, dpi=200, page=0):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[page].render(scale=dpi / 72).to_pil().convert("RGB")


def scan_of(painter=REPORT, size=SMALL, dpi=200):
    return rendered(pdf_of(painter, size=size), dpi).convert("L")


def picture(image, size=SMALL):
    return lambda canvas: canvas.drawImage(ImageReader(image), 0, 0, *size)


def duplicated(scan, show_through=0.3):
    """Purple on buff, unevenly faded and speckled, with the other side showing through."""
    rng = np.random.default_rng(1)
    ink = 1 - np.asarray(scan.filter(ImageFilter.MinFilter(3)).filter(ImageFilter.GaussianBlur(0.8))) / 255
    back = np.roll(ink[:, ::-1], 47, axis=0)
    ink = np.maximum(ink * (0.8 + 0.2 * np.sin(np.arange(ink.shape[1]) / 50)), back * show_through)
    ink[rng.random(ink.shape) < 0.0004] = 1
    pixels = (235, 220, 175) + ink[..., None] * (-120, -155, -10) + rng.normal(0, 4, (*ink.shape, 1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def save(folder, name, content, **options):
    path = folder / name
    if isinstance(content, Image.Image):
        content.save(path, **options)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def copy_of(lines):
    """The lines as copy, with their firm marks."""
    result = []
    for line in lines:
        text = line.text
        for mark in reversed([mark for mark in line.marks if mark.confidence >= 0.5]):
            opening, closing = "{}" if mark.kind is MarkKind.UNDERLINE else "[]"
            text = f"{text[: mark.start]}{opening}{text[mark.start : mark.end]}{closing}{text[mark.end :]}"
        result.append(text)
    return "\n".join(result)


def read(path, number=1, options=OPTIONS):
    page = read_page(path, number, options)
    assert page.failure is None
    return copy_of(page.lines)


def word_box(page, text):
    return next(word.box for line in page.lines for word in line.words if line.text[word.start : word.end] == text)
