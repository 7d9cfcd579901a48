"""What a caller can choose about reading a file. Light enough to import anywhere."""

from dataclasses import dataclass, field

from ingest.errors import UnreadableFile

# OCR takes weeks, so these are changed by hand, and only when what it reads has changed.
# `ingest --reread` redoes the pages of another READER_VERSION. Any replay redoes second looks of another version.
READER_VERSION = "5"
SECOND_LOOK_VERSION = "5"


@dataclass(frozen=True, slots=True)
class Limits:
    """Bounds well above what archives hold, so that a stray file cannot stall a batch."""

    max_megabytes: float = 2000
    max_pages: int = 5000
    max_megapixels: float = 150
    ocr_seconds: float = 300
    # Text takes up to thirty times its size in memory.
    max_text_megabytes: float = 30

    def check_size(self, size: int, what: str = "the file") -> None:
        _check(size / 1e6, self.max_megabytes, f"{what} has {size / 1e6:.1f} MB", "--max-megabytes")

    @property
    def most_text(self) -> int:
        """In bytes."""
        return int(min(self.max_megabytes, self.max_text_megabytes) * 1e6)

    def check_text(self, size: int, what: str = "the text") -> None:
        self.check_size(size, what)
        _check(size / 1e6, self.max_text_megabytes, f"{what} has {size / 1e6:.1f} MB", "--max-text-megabytes")

    def check_pages(self, count: int) -> None:
        _check(count, self.max_pages, f"the file has {count} pages", "--max-pages")

    def check_files(self, count: int) -> None:
        _check(count, self.max_pages, f"it holds {count} files", "--max-pages")

    def check_pixels(self, width: int, height: int) -> None:
        megapixels = width * height / 1e6
        _check(megapixels, self.max_megapixels, f"a page has {megapixels:.1f} megapixels", "--max-megapixels")


def _check(amount: float, limit: float, fact: str, option: str) -> None:
    if amount > limit:
        raise UnreadableFile(f"{fact}, over the limit of {limit:g}; raise {option}")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`lang` names Tesseract languages, such as `eng+deu`. `password` opens a locked PDF."""

    lang: str = "eng"
    password: str | None = field(default=None, repr=False)
    limits: Limits = Limits()
