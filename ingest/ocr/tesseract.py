"""Finds and runs Tesseract."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import numpy as np
import pytesseract
from numpy.typing import NDArray
from PIL import Image

from ingest.errors import MissingProgram, UnreadableFile
from ingest.options import ReadOptions

AUTOMATIC_LAYOUT, ONE_BLOCK, ONE_LINE = 3, 6, 7
_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")


@dataclass(frozen=True, slots=True)
class SeenWord:
    """A word as Tesseract saw it, in pixels. `confidence` runs from 0 to 1."""

    text: str
    left: int
    top: int
    right: int
    bottom: int
    confidence: float


class Tesseract:
    """Tesseract for one page: all its runs share the page's time limit."""

    def __init__(self, options: ReadOptions) -> None:
        self.lang = options.lang
        self._program = require(options.lang)
        self._seconds = options.limits.ocr_seconds
        self._deadline = time.monotonic() + self._seconds

    def seconds_left(self) -> float:
        """Raises UnreadableFile once the page's time is up."""
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise self._too_slow()
        return left

    def read(self, images: Sequence[NDArray[np.uint8]], mode: int) -> list[list[list[SeenWord]]]:
        """For each grey image, the words of each line. One run reads them all, each on its own merits."""
        if not images:
            return []
        # Workers already fill the cores, and Tesseract's own threads only spin.
        os.environ["OMP_THREAD_LIMIT"] = "1"
        pytesseract.pytesseract.tesseract_cmd = self._program
        config = f"--psm {mode} --dpi 300 -c tessedit_do_invert=0"
        with TemporaryDirectory(prefix="dipzine-") as folder:
            path = Path(folder, "pages.tif")
            first, *others = map(Image.fromarray, images)
            first.save(path, save_all=True, append_images=others)
            try:
                hocr = pytesseract.image_to_pdf_or_hocr(
                    str(path), self.lang, config, extension="hocr", timeout=self.seconds_left()
                )
            except pytesseract.TesseractError as error:
                raise UnreadableFile(f"Tesseract failed: {error.message or error.status}", transient=True) from error
            except RuntimeError as error:
                raise self._too_slow() from error
        return [
            [words for line in _of_class(page, *_LINE_CLASSES) if (words := list(_words(line)))]
            for page in _of_class(ElementTree.fromstring(hocr), "ocr_page")
        ]

    def _too_slow(self) -> UnreadableFile:
        return UnreadableFile(f"OCR took over {self._seconds:g} seconds; raise --ocr-seconds")


def _of_class(root: ElementTree.Element, *classes: str) -> list[ElementTree.Element]:
    return [node for node in root.iter() if node.get("class") in classes]


def _words(line: ElementTree.Element) -> Iterator[SeenWord]:
    for node in line:
        facts = dict(fact.strip().split(" ", 1) for fact in node.attrib["title"].split(";"))
        if text := "".join("".join(node.itertext()).split()):
            left, top, right, bottom = map(int, facts["bbox"].split())
            yield SeenWord(text, left, top, right, bottom, float(facts["x_wconf"]) / 100)


def require(lang: str = "eng") -> str:
    """The path of a Tesseract that has these languages. Raises MissingProgram."""
    program = _find()
    installed = _languages(program)
    for language in lang.split("+"):
        if language not in installed:
            raise MissingProgram(
                f"Tesseract has no language {language!r} (--lang); it has {', '.join(installed) or 'none'}. "
                f"To add one: {_install_command(language)}"
            )
    return program


def languages() -> list[str]:
    """The languages that Tesseract can read here. Raises MissingProgram."""
    return [language for language in _languages(_find()) if language != "osd"]


def _find() -> str:
    if chosen := os.environ.get("DIPZINE_TESSERACT"):
        if found := shutil.which(chosen):
            return found
        raise MissingProgram(
            f"DIPZINE_TESSERACT names {chosen}, which is not a program. To install Tesseract: {_install_command()}"
        )
    if found := shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(_usual_folders())):
        return found
    raise MissingProgram(f"Scans need Tesseract, which is not installed. To install it: {_install_command()}")


def _usual_folders() -> list[str]:
    beside_python = Path(sys.executable).parent
    folders = [beside_python, beside_python / "Library" / "bin"]
    if sys.platform == "win32":
        for root in filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))):
            folders += [Path(root, "Tesseract-OCR"), Path(root, "Programs", "Tesseract-OCR")]
    elif sys.platform == "darwin":
        folders += map(Path, ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"))
    return [str(folder) for folder in folders]


@cache
def _languages(program: str) -> list[str]:
    try:
        listing = subprocess.run([program, "--list-langs"], capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise MissingProgram(f"{program} does not run ({error}). To install it: {_install_command()}") from error
    return [line.strip() for line in listing.stdout.decode(errors="replace").splitlines()[1:] if line.strip()]


def _install_command(language: str | None = None) -> str:
    if sys.platform == "win32":
        command = "winget install UB-Mannheim.TesseractOCR"
        return f"{command} --interactive --force (and tick the language)" if language else command
    if sys.platform == "darwin":
        return "brew install tesseract-lang" if language else "brew install tesseract"
    if shutil.which("dnf"):
        return f"sudo dnf install tesseract-langpack-{language}" if language else "sudo dnf install tesseract"
    return "sudo apt install tesseract-ocr" + (f"-{language.lower().replace('_', '-')}" if language else "")
