"""What an ingest is asked to do."""

import os
import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from pathlib import Path

from dipzine.errors import WrongUsage
from dipzine.pipeline.inputs import Inputs, find_inputs
from dipzine.wording import readable
from extract.mastheads.dates import stated_date
from ingest.options import Limits, ReadOptions

StrPath = str | os.PathLike[str]

_LANGUAGES = re.compile(r"\w[\w/-]*(?:\+\w[\w/-]*)*")


@dataclass(frozen=True, slots=True)
class Stated:
    """What the archivist says of the files, which overrides all guesses."""

    zine: str | None = None
    number: str | None = None
    date: str | None = None
    lang: str | None = None
    donor: str | None = None
    terms: str | None = None
    box: str | None = None

    def checked(self, inputs: Inputs) -> "Stated":
        try:
            if self.date:
                stated_date(self.date)
        except ValueError as error:
            raise WrongUsage(str(error)) from error
        if self.terms not in (None, "gift", "loan"):
            raise WrongUsage(f"The terms are gift or loan, not '{self.terms}'.")
        if self.number and len(inputs.found) > 1:
            raise WrongUsage(
                f"--number is for one issue, and there are {len(inputs.found)} here. "
                "Name one file, or add --pages if these images are the pages of one issue."
            )
        return Stated(*(" ".join(readable(value or "").split()) or None for value in astuple(self)))


@dataclass(frozen=True, slots=True)
class Request:
    """With no inputs, it only brings the archive up to date."""

    inputs: Inputs = field(default_factory=Inputs)
    stated: Stated = field(default_factory=Stated)
    options: ReadOptions = field(default_factory=ReadOptions)
    # Try every failed page again.
    retry: bool = False
    # Redo the OCR that an older reader did.
    reread: bool = False
    # Leave out files whose OCR is unfinished, since they may take hours.
    only_finished: bool = False
    # Make the catalogue and the index again.
    afresh: bool = False
    # Take the log as it is, even if it has lost entries.
    accept_losses: bool = False
    # The batch's name. One that has been given before adds to that batch.
    batch: str | None = None
    # Hold back the new files that seem to be no zines, until the archivist has looked at them.
    screened: bool = False


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    """One path or several, as a list."""
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def checked_request(
    paths: StrPath | Iterable[StrPath],
    stated: Stated,
    password: str | None,
    limits: Limits | None,
    *,
    pages: bool = False,
) -> Request:
    """Find the files among the paths. Raises WrongUsage for options that make no sense."""
    given = as_paths(paths)
    if not given and any(astuple(stated)):
        raise WrongUsage("Options such as --zine, --date and --donor describe files: name the files too.")
    if stated.lang and not _LANGUAGES.fullmatch(stated.lang):
        raise WrongUsage(f"'{stated.lang}' is not a list of Tesseract languages, such as eng+deu.")
    inputs = find_inputs(given, pages=pages)
    stated = stated.checked(inputs)
    return Request(inputs, stated, ReadOptions(stated.lang or ReadOptions().lang, password, limits or Limits()))
