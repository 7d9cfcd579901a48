import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TYPED = sorted((ROOT / "scripts" / "sample_zine").glob("*.txt"))
SCANS = sorted((ROOT / "corpus" / "sample").glob("*.pdf"))

needs_tesseract = pytest.mark.skipif(
    not (shutil.which("tesseract") or shutil.which("tesseract", path=Path(sys.executable).parent)),
    reason="Tesseract is not installed",
)


def exported(archive):
    stream = io.StringIO()
    archive.export_json(stream)
    return json.loads(stream.getvalue())


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def command(archive, *words):
    return [sys.executable, "-m", "dipzine", "--archive", str(archive), *map(str, words)]


def run(archive, *words, **environment):
    """The real command line, in a process of its own."""
    inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "FORCE_COLOR")}
    return subprocess.run(
        command(archive, *words), capture_output=True, encoding="utf-8", env=inherited | environment, cwd=ROOT
    )


def page_image(path, *lines):
    """A small clean scan."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("L", (1400, 500), 255)
    for row, line in enumerate(lines):
        ImageDraw.Draw(image).text((80, 80 + 70 * row), line, font=ImageFont.load_default(44), fill=0)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, dpi=(300, 300))
    return path


def typeset_pdf(path, *pages, **options):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(path), **options)
    for page in pages:
        text = canvas.beginText(72, 720)
        text.textLines(page + "\nThis line is here so that the page has a fair amount of text on it." * 5)
        canvas.drawText(text)
        canvas.showPage()
    canvas.save()
    return path
