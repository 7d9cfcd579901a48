"""Hashes of inputs and of code, which say whether a stage's kept result still holds."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec

_PACKAGES = Path(__file__).parent.parent
_STAGES = {
    "text": ("ingest/*",),
    "looks": ("ingest/ocr/second_look.py",),
    "masthead": ("extract/masthead*", "ingest/pages.py", "dipzine/pipeline/run.py", "dipzine/pages/anchors.py"),
    "issues": ("link/*", "extract/masthead*", "dipzine/pipeline/identifying.py"),
    "statements": ("extract/*", "adjudicator/*", "ingest/pages.py"),
    "games": (
        "link/*",
        "replay/*",
        "extract/*",
        "adjudicator/*",
        "ingest/ocr/second_look.py",
        "corpus/catalogue.py",
        "corpus/dossiers.py",
        "dipzine/pipeline/replaying.py",
    ),
    "records": ("extract/*", "dipzine/pipeline/records.py", "replay/stats.py", "link/missing.py", "ingest/pages.py"),
    "index": ("search/words.py", "search/index.py", "search/*_engine.py", "ingest/hyphens.py"),
}


def key_of(*inputs: object) -> str:
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:32]


@cache
def code_of(stage: str) -> str:
    """Changes whenever the source or the data files behind a stage do."""
    digest = hashlib.sha256()
    for pattern in _STAGES[stage]:
        for found in sorted(_PACKAGES.glob(pattern)):
            for path in sorted(found.rglob("*")) if found.is_dir() else [found]:
                if path.is_file() and "__pycache__" not in path.parts:
                    digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
