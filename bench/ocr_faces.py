"""Reads the pages of orders that `bench.ocr_unseen` has printed, beside stock Tesseract.

python -m bench.ocr_faces FOLDER
"""

import argparse
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pytesseract

from ingest.options import ReadOptions
from ingest.pages import Line
from ingest.reader import read_page


def tally(lines: Sequence[Line], copy: str) -> Counter[str]:
    """How many of the copy's orders are read exactly, and how many of those have the wrong mark."""
    counts = Counter[str]()
    for printed in re.split(r", |\.\n", copy.removesuffix(".")):
        order = re.sub("</?u>", "", printed)
        counts.update(orders=1)
        if line := next((line for line in lines if order in line.text), None):
            start = line.text.index(order)
            marks = [mark for mark in line.marks if mark.confidence >= 0.5]
            covered = sum(max(0, min(mark.end, start + len(order)) - max(mark.start, start)) for mark in marks)
            counts.update(exact=1, wrong_marks=int((covered > len(order) / 2) != (order != printed)))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for scan in sorted(parser.parse_args().folder.glob("*.tif")):
        copy = scan.with_suffix(".txt").read_text("utf-8")
        ours = tally(read_page(scan, 1, ReadOptions()).lines, copy)
        stock = tally([Line(text) for text in pytesseract.image_to_string(str(scan)).splitlines()], copy)
        print(
            f"{scan.stem:20} {ours['orders']} orders: {ours['exact'] / ours['orders']:.0%} exact "
            f"(stock {stock['exact'] / stock['orders']:.0%}), {ours['wrong_marks']} wrong marks"
        )


if __name__ == "__main__":
    main()
