"""Opens page images of any depth, colour model and orientation."""

import mmap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import numpy as np
import pi_heif
from PIL import Image, ImageOps

from ingest.errors import UnreadableFile
from ingest.options import Limits

# Our own limit replaces Pillow's, since the user can raise it.
Image.MAX_IMAGE_PIXELS = None
pi_heif.register_heif_opener()
_ORIENTATION = 274
_NEW_SUBFILE_TYPE, _REDUCED_OR_MASK = 254, 0b101
_DATA_TAGS = ((273, 279), (324, 325))  # offsets and lengths of strips, and of tiles


@contextmanager
def open_image(path: Path) -> Iterator[Image.Image]:
    try:
        # Given a name, Pillow maps the file into memory and then garbles a turned TIFF.
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file, Image.open(file) as image:
            yield image
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError) as error:
        raise UnreadableFile("the image is truncated or damaged") from error


def size_of(data: IO[bytes]) -> tuple[int, int]:
    """An image's width and height, which are nothing if it is damaged."""
    with (
        suppress(OSError, SyntaxError, ValueError),
        warnings.catch_warnings(action="ignore"),
        Image.open(data) as image,
    ):
        return image.size
    return 0, 0


def shown_size(image: Image.Image) -> tuple[int, int]:
    """The size of the current frame with square pixels, and upright."""
    size = _squared(image.size, image)
    return size[::-1] if 4 < image.getexif().get(_ORIENTATION, 1) < 9 else size


def _squared(size: tuple[int, int], image: Image.Image) -> tuple[int, int]:
    """The size at which the image's pixels would be square. A fax's are twice as high as they are wide."""
    across, down = map(float, image.info.get("dpi") or image.info.get("resolution") or (1, 1))
    ratio = across / down if down else 1
    if 1.2 < ratio < 4.5:
        return size[0], round(size[1] * ratio)
    return (round(size[0] / ratio), size[1]) if 1 / 4.5 < ratio < 1 / 1.2 else size


def page_frames(image: Image.Image) -> list[int]:
    """The frames that are pages. Outside TIFF and HEIF, extra frames are previews or animation."""
    if image.format not in ("TIFF", "HEIF"):
        return [0]
    frames = []
    for frame in range(getattr(image, "n_frames", 1)):
        image.seek(frame)
        if not image.getexif().get(_NEW_SUBFILE_TYPE, 0) & _REDUCED_OR_MASK:
            frames.append(frame)
    return frames or [0]


def count_pages(path: Path, limits: Limits) -> int:
    """Count an image's pages, and refuse one that is too large or cut short."""
    with open_image(path) as image:
        frames = page_frames(image)
        for frame in frames:
            image.seek(frame)
            limits.check_pixels(*image.size)
            if _tiff_data_end(image) > path.stat().st_size:
                raise EOFError
        if image.format == "PNG":
            image.verify()
        elif image.format == "JPEG2000":
            _require_end_marker(path)
        elif image.format != "TIFF":
            image.draft("L", (64, 64))
            image.load()
        return len(frames)


def _require_end_marker(path: Path) -> None:
    """Raises EOFError for a JPEG 2000 file that is cut short, without the cost of decoding it."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if data.rfind(b"\xff\xd9") < max(data.rfind(b"\xff\x90\x00\x0a"), 0):  # The start of the last tile.
            raise EOFError


def _tiff_data_end(image: Image.Image) -> int:
    tags = getattr(image, "tag_v2", {})
    spans = (zip(tags.get(offsets, ()), tags.get(lengths, ()), strict=False) for offsets, lengths in _DATA_TAGS)
    return max((int(offset + length) for span in spans for offset, length in span), default=0)


def load_page(path: Path, number: int, limits: Limits, most_pixels: float) -> Image.Image:
    """The page as a viewer shows it, in grey or RGB, and reduced if it is far over `most_pixels`."""
    with open_image(path) as image:
        image.seek(page_frames(image)[number - 1])
        limits.check_pixels(*image.size)
        if (factor := _reduction(image, most_pixels)) > 1:
            image.draft(None, (image.width // factor, image.height // factor))
        image.load()
        page = plain_colours(image, _reduction(image, most_pixels))
        if (size := _squared(page.size, image)) != page.size:
            page = page.resize(size, Image.Resampling.BICUBIC)
        if orientation := image.getexif().get(_ORIENTATION):
            page.getexif()[_ORIENTATION] = orientation
            ImageOps.exif_transpose(page, in_place=True)
        return page


def _reduction(image: Image.Image, most_pixels: float) -> int:
    return int(np.ceil(np.sqrt(image.width * image.height / most_pixels)))


def plain_colours(image: Image.Image, reduction: int = 1) -> Image.Image:
    """A copy in 8-bit grey or RGB on white paper. Converts in bands, so that a huge page is in memory only once."""
    grey = image.mode in ("1", "L", "LA", "F") or image.mode.startswith("I")
    page = Image.new("L" if grey else "RGB", (-(-image.width // reduction), -(-image.height // reduction)))
    step = 256 * reduction
    boxes = [(0, top, image.width, min(top + step, image.height)) for top in range(0, image.height, step)]
    deep = image.mode[0] in "IF"
    # Scanners fill 12, 14 or 16 of the bits, so the paper sets the scale.
    white = max(float(np.asarray(image.crop(box)).max()) for box in boxes) if deep else 0
    for box in boxes:
        band = image.crop(box)
        if deep:
            band = Image.fromarray((np.asarray(band) * (255 / (white or 1))).clip(0, 255).astype(np.uint8))
        elif band.has_transparency_data:
            band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
        page.paste(band.convert(page.mode).reduce(reduction), (0, box[1] // reduction))
    return page
