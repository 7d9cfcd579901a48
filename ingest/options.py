"""What a caller can choose about reading a file. Light enough to import anywhere."""

from dataclasses import dataclass, field

# Kept readings of another version are made again.
READER_VERSION = "1"


@dataclass(frozen=True, slots=True)
class Limits:
    """Bounds well above what archives hold, so that a stray file cannot stall a batch."""

    max_megabytes: float = 2000
    max_pages: int = 5000
    max_megapixels: float = 150
    ocr_seconds: float = 300


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`lang` names Tesseract languages, such as `eng+deu`. `password` opens a locked PDF."""

    lang: str = "eng"
    password: str | None = field(default=None, repr=False)
    limits: Limits = Limits()
