"""Times a whole `dipzine ingest` beside stock pytesseract and OCRmyPDF, and compares memory at 30 and 300 pages.

python -m bench.ocr --clean CLEAN.pdf... --worn WORN.pdf... [--memory]     (Linux and macOS)
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pikepdf
import pypdfium2
from PIL import Image, ImageDraw

from ingest.outputs.image_pages import add_image_page

STOCK = """
import sys, pypdfium2, pytesseract
for name in sys.argv[1:]:
    for page in pypdfium2.PdfDocument(name):
        pytesseract.image_to_string(page.render(scale=300 / 72).to_pil())
"""


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


def measure(*command: str | Path) -> Cost:
    """The CPU time of a command with all its children, and the peak memory of the largest of them."""
    start = time.monotonic()
    # Without this, Tesseract's idle threads would count against the peers.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {command}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, usage.ru_maxrss * unit / 1e6)


def ingest(pdfs: list[Path], scratch: Path) -> Cost:
    return measure(sys.executable, "-m", "dipzine", "--archive", Path(mkdtemp(dir=scratch), "a"), "ingest", *pdfs)


def compare(label: str, pdfs: list[Path], scratch: Path) -> None:
    pages = sum(len(pypdfium2.PdfDocument(pdf)) for pdf in pdfs)
    ours, stock = ingest(pdfs, scratch), measure(sys.executable, "-c", STOCK, *pdfs)
    print(f"{label}: {pages} pages, {ours.cpu / pages:.2f} CPU s a page, {ours.cpu / ours.wall:.2f} cores busy")
    print(f"  {ours.cpu / stock.cpu:.2f} times the CPU of stock pytesseract")
    if shutil.which("ocrmypdf"):
        peer = sum(measure("ocrmypdf", "--deskew", pdf, scratch / "out.pdf").cpu for pdf in pdfs)
        print(f"  {ours.cpu / peer:.2f} times the CPU of ocrmypdf --deskew", flush=True)


def long_scan(path: Path, pages: int) -> Path:
    """Letter-size pages at 300 dpi, all different, with little on them so that hundreds are quick."""
    # This process must stay small, since a child's peak memory starts from its parent's.
    with pikepdf.new() as pdf:
        for number in range(pages):
            page = Image.new("L", (2550, 3300), 245)
            ImageDraw.Draw(page).text((300, 300), f"This is page {number + 1} of a long run", 20, font_size=50)
            page.save(jpeg := path.with_suffix(".jpg"))
            add_image_page(pdf, jpeg, 1)
        pdf.save(path)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clean", type=Path, nargs="+", default=[])
    parser.add_argument("--worn", type=Path, nargs="+", default=[])
    parser.add_argument("--memory", action="store_true")
    options = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    with TemporaryDirectory() as folder:
        for label, pdfs in (("clean", options.clean), ("worn", options.worn)):
            if pdfs:
                compare(label, pdfs, Path(folder))
        for pages in (30, 300) if options.memory else ():
            cost = ingest([long_scan(Path(folder, f"long-{pages}.pdf"), pages)], Path(folder))
            print(f"{pages} pages: largest process {cost.megabytes:.0f} MB, {cost.cpu / cost.wall:.2f} cores busy")


if __name__ == "__main__":
    main()
