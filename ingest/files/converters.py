"""Has LibreOffice open old word processors' files, and DjVuLibre open DjVu, where they are installed."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ingest.errors import UnreadableFile
from ingest.options import Limits

_OFFICE_FOLDERS = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")
_NO_OFFICE = "it is an old Word or WordPerfect file; install LibreOffice and ingest it again, or save it as DOCX or PDF"
_NO_DJVU = "it is a DjVu file; install DjVuLibre and ingest it again, or export it as PDF or TIFF"
# A donor's file is a stranger's, so it may fetch nothing that it links to.
_OFFICE_SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Security/Scripting">
<prop oor:name="BlockUntrustedRefererLinks"><value>true</value></prop>
<prop oor:name="DisableMacrosExecution"><value>true</value></prop></item></oor:items>"""


@contextmanager
def as_docx(path: Path, limits: Limits) -> Iterator[Path]:
    """A DOCX copy of an old word processor's file, for the time being."""
    if not (office := shutil.which("soffice") or shutil.which("soffice", path=os.pathsep.join(_OFFICE_FOLDERS))):
        raise UnreadableFile(_NO_OFFICE, transient=True)
    with TemporaryDirectory(prefix="dipzine-") as name:
        folder = Path(name)
        shutil.copyfile(path, source := folder / "old.doc")
        # With a profile of its own, it does not hand the work to a LibreOffice that is open.
        (folder / "profile" / "user").mkdir(parents=True)
        (folder / "profile" / "user" / "registrymodifications.xcu").write_text(_OFFICE_SETTINGS, "utf-8")
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        _run([office, profile, "--headless", "--convert-to", "docx", "--outdir", folder, source], limits)
        if not (copy := source.with_suffix(".docx")).exists():
            raise UnreadableFile("LibreOffice cannot open it: it is locked or damaged")
        limits.check_size(copy.stat().st_size, "converted, it")
        yield copy


def djvu_sizes(path: Path, limits: Limits) -> list[tuple[int, int]]:
    """The width and height of each page, in pixels."""
    listing = _run([_djvu_program("djvused"), "-e", "size", path.absolute()], limits).decode("ascii", "replace")
    sizes = [(int(width), int(height)) for width, height in re.findall(r"width=(\d+) height=(\d+)", listing)]
    if not sizes:
        raise UnreadableFile("the DjVu file is truncated or damaged")
    return sizes


def draw_djvu(path: Path, number: int, target: Path, limits: Limits) -> None:
    """Writes a page as an image file."""
    _run([_djvu_program("ddjvu"), "-format=pnm", f"-page={number}", path.absolute(), target], limits)
    if not target.exists():
        raise UnreadableFile("the DjVu file is truncated or damaged")


def _djvu_program(name: str) -> str:
    if not (program := shutil.which(name)):
        raise UnreadableFile(_NO_DJVU, transient=True)
    return program


def _run(command: list[str | Path], limits: Limits) -> bytes:
    """What the program prints, or nothing if it fails."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, start_new_session=True
    ) as process:
        try:
            printed, _ = process.communicate(timeout=limits.ocr_seconds)
        except subprocess.TimeoutExpired as error:
            raise UnreadableFile(f"converting took over {limits.ocr_seconds:g} seconds; raise --ocr-seconds") from error
        finally:
            if process.poll() is None:
                _stop(process)
    return b"" if process.returncode else printed


def _stop(process: subprocess.Popen[bytes]) -> None:
    if hasattr(os, "killpg"):  # LibreOffice does its work in a child.
        os.killpg(process.pid, signal.SIGKILL)
    else:
        process.kill()
