import numpy as np
import pytest
from PIL import Image, ImageOps

from ingest.files.rendering import render_page
from ingest.reader import survey
from tests.ingest.helpers import OPTIONS, REPORT, read, save, scan_of

SCAN = scan_of()


def transparent(scan):
    image = Image.new("RGBA", scan.size)
    image.putalpha(ImageOps.invert(scan))
    return image


@pytest.mark.parametrize(
    ("name", "image", "options"),
    [
        ("g4.tif", SCAN.point(lambda level: 255 * (level > 160)).convert("1"), {"compression": "group4"}),
        ("deep.TIFF", Image.fromarray(np.asarray(SCAN).astype(np.uint16) * 257), {}),
        ("twelve-bit.png", Image.fromarray(np.asarray(SCAN).astype(np.uint16) * 16), {}),
        ("cmyk.jpg", SCAN.convert("CMYK"), {}),
        ("palette.gif", SCAN.convert("RGB").quantize(16), {}),
        ("clear.png", transparent(SCAN), {}),
        ("a.jp2", SCAN, {}),
        ("a.webp", SCAN, {}),
        ("png-really.jpg", SCAN, {"format": "PNG"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_kinds_of_image(tmp_path, name, image, options):
    path = save(tmp_path, name, image, **options)
    assert survey(path, OPTIONS).scanned == (1,)
    assert read(path) == REPORT


@pytest.mark.parametrize("name", ["a.jpg", "a.tif", "a.png"])
def test_exif_rotation(tmp_path, name):
    exif = Image.Exif()
    exif[274] = 6
    path = save(tmp_path, name, SCAN.rotate(90, expand=True), exif=exif)
    assert np.abs(np.asarray(render_page(path, 1, OPTIONS), float) - np.asarray(SCAN)).mean() < 2


def test_pages_of_a_tiff(tmp_path):
    path = save(tmp_path, "a.tif", SCAN, save_all=True, append_images=[scan_of("The second page")])
    assert survey(path, OPTIONS).scanned == (1, 2)
    assert read(path, 2) == "The second page"
