"""Makes a PDF page of a page image, losing nothing: JPEG data is copied, and other pixels are deflated."""

import zlib
from pathlib import Path

import numpy as np
import pikepdf
from pikepdf import Name
from PIL import Image

from ingest.files.images import open_image, page_frames, plain_colours, shown_size

_COLOUR_SPACES = {"1": Name.DeviceGray, "L": Name.DeviceGray, "RGB": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
# For each EXIF orientation, the matrix that shows the stored image upright in the unit square.
_ORIENTATIONS = {
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, -1, -1, 0, 1, 1),
    6: (0, -1, 1, 0, 0, 1),
    7: (0, 1, 1, 0, 0, 0),
    8: (0, 1, -1, 0, 1, 0),
}
_LETTER_INCHES = 11


def add_image_page(pdf: pikepdf.Pdf, path: Path, number: int) -> None:
    with open_image(path) as image:
        image.seek(page_frames(image)[number - 1])
        picture = _picture(pdf, image, path)
        orientation = image.getexif().get(274, 1)
        size, dpi = shown_size(image), float(max(image.info.get("dpi", (0,))))
        # Cameras claim 72 dpi, and many files claim nothing.
        if not (dpi and 4 < max(size) / dpi < 20):
            dpi = max(size) / _LETTER_INCHES
        width, height = (max(3, side * 72 / dpi) for side in size)
    page = pdf.add_blank_page(page_size=(width, height))
    page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Scan=picture))
    turn = " ".join(map(str, _ORIENTATIONS.get(orientation, (1, 0, 0, 1, 0, 0))))
    page.Contents = pdf.make_stream(f"q {width:.4f} 0 0 {height:.4f} 0 0 cm {turn} cm /Scan Do Q".encode())


def _picture(pdf: pikepdf.Pdf, image: Image.Image, path: Path) -> pikepdf.Stream:
    bits, space = 1 if image.mode == "1" else 8, _COLOUR_SPACES.get(image.mode)
    if image.format in ("JPEG", "MPO"):
        picture = pdf.make_stream(path.read_bytes(), Filter=Name.DCTDecode)
        if image.mode == "CMYK" and "adobe" in image.info:
            picture.Decode = [1, 0] * 4
    else:
        if image.mode.startswith("I;16"):
            bits, space, data = 16, Name.DeviceGray, np.asarray(image).astype(">u2").tobytes()
        elif space is None:
            plain = plain_colours(image)
            space, data = _COLOUR_SPACES[plain.mode], plain.tobytes()
        else:
            data = image.tobytes()
        picture = pdf.make_stream(zlib.compress(data), Filter=Name.FlateDecode)
    picture.Subtype, picture.Width, picture.Height = Name.Image, image.width, image.height
    picture.ColorSpace, picture.BitsPerComponent = space, bits
    return picture
