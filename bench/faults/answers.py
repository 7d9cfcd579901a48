"""What the command line says of an archive, and whether that is either the truth or advice."""

import hashlib
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from typer.testing import CliRunner

from api.publishing import LEDGER
from dipzine.cli.program import app

_READERS = (
    ("findings", "--json"),
    ("games", "--json"),
    ("issues", "--json"),
    ("people", "--json"),
    ("wanted", "--json"),
    ("queue", "--json"),
    ("search", "the OR catalogue", "--sort", "zine", "--json"),
    ("export",),
    ("publish",),
)
_ADVICE = re.compile(r"`dipzine \w+")


@dataclass(frozen=True)
class Place:
    """A folder with an archive, its published site and its backup."""

    root: Path

    @property
    def archive(self) -> Path:
        return self.root / "archive"

    @property
    def site(self) -> Path:
        return self.root / "site"

    @property
    def bag(self) -> Path:
        return self.root / "bag"


@dataclass(frozen=True)
class Answer:
    """For `publish`, `said` is a hash of the site."""

    status: int
    said: str
    advises: bool


Answers = dict[tuple[str, ...], Answer]


def ask(place: Place, *words: str) -> Answer:
    is_publish = words == ("publish",)
    ran = CliRunner().invoke(app, ["--archive", str(place.archive), *words, *[str(place.site)] * is_publish])
    if ran.exception and not isinstance(ran.exception, SystemExit):
        return Answer(-1, repr(ran.exception), advises=False)
    advises = bool(_ADVICE.search(ran.output if words[0] == "verify" else ran.stderr))
    return Answer(ran.exit_code, site_hash(place.site) if is_publish else ran.stdout, advises)


def answers(place: Place, rng: random.Random) -> Answers:
    """Each reader's answer. They take turns at coming first, since the first may finish the work for the others."""
    return {words: ask(place, *words) for words in rng.sample(_READERS, len(_READERS))}


def site_hash(site: Path) -> str:
    files = sorted(path for path in site.rglob("*") if path.is_file() and path.name != LEDGER and path.name[0] != ".")
    listed = [(path.relative_to(site).as_posix(), hashlib.sha256(path.read_bytes()).hexdigest()) for path in files]
    return hashlib.sha256(repr(listed).encode()).hexdigest()


def untruths(given: Answers, truths: Sequence[Answers], site_before: str) -> Iterator[str]:
    """The answers that are none of the true ones and give no advice. A refused `publish` must leave the site alone."""
    for words, answer in given.items():
        is_true = not answer.status and any(answer.said == truth[words].said for truth in truths)
        is_harmless = words != ("publish",) or answer.said == site_before
        if not is_true and not (answer.advises and is_harmless):
            yield f"`{words[0]}` ended with {answer.status}, and was neither right nor helpful: {answer.said[:80]!r}"
