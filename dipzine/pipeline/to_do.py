"""The catalogue's record of how far the last ingest came, and of what it left to do."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import msgspec

from corpus.catalogue import Catalogue
from corpus.changes import Intake, Review, SetAside, Undo, Withholding, change_id, standing
from corpus.curation import Contact
from corpus.decisions import Accession
from corpus.folder import Folder
from dipzine.keys import key_of
from dipzine.progress import Problem

# Format 1 keeps the step under this name.
_STEP = "index"


class Step(StrEnum):
    """While pages are `READING`, the catalogue is still whole, though it lacks them."""

    NOT_BEGUN = ""
    READING = "reading"
    CHANGING = "changing"
    WHOLE = "whole"


@dataclass(frozen=True, slots=True)
class ToDo:
    """`unread` counts files with unread pages.

    `followed`, `code` and `contents` are hashes: of the decisions, of the stages, and of the issues, games and records.
    """

    step: Step
    followed: str
    code: str
    unread: int
    failures: tuple[Problem, ...]
    contents: str


def to_do_in(catalogue: Catalogue) -> ToDo:
    return ToDo(
        Step(catalogue.stage_key(_STEP) or ""),
        catalogue.stage_key("decisions") or "",
        catalogue.stage_key("code") or "",
        int(catalogue.stage_key("unread") or 0),
        msgspec.json.decode(catalogue.stage_key("failures") or "[]", type=tuple[Problem, ...]),
        catalogue.stage_key("contents") or "",
    )


def to_do(folder: Folder) -> ToDo:
    with folder.catalogue() as catalogue:
        return to_do_in(catalogue)


def mark(catalogue: Catalogue, step: Step) -> None:
    catalogue.set_stage_key(_STEP, step)


def note_finished(
    folder: Folder, catalogue: Catalogue, followed: str, code: str, unread: int, failures: Sequence[Problem]
) -> None:
    catalogue.set_stage_key("code", code)
    games = sorted(catalogue.game_keys().items())
    is_settled = all(key for _, key in games) and not failures
    rows = catalogue.issues(), catalogue.document_keys(), sorted(catalogue.facts.keys().items()), games
    catalogue.set_stage_key("contents", key_of(rows, code) if is_settled else uuid.uuid4().hex)
    catalogue.set_stage_key("unread", str(unread))
    catalogue.set_stage_key("failures", msgspec.json.encode(failures).decode())
    if folder.decisions.begins_with(catalogue.stage_key("log")):  # A broken seal stays for `verify` to find.
        catalogue.set_stage_key("log", folder.decisions.seal())
    catalogue.set_stage_key("decisions", followed)
    mark(catalogue, Step.WHOLE)


def is_behind(folder: Folder) -> bool:
    """Whether the replay and the index have yet to follow some decision."""
    return decisions_key(folder) != to_do(folder).followed


def is_unfinished(folder: Folder) -> bool:
    """Whether an ingest has not reached its end, or some decision has not been followed."""
    left = to_do(folder)
    return left.step is not Step.WHOLE or decisions_key(folder) != left.followed


def decisions_key(folder: Folder) -> str:
    """A hash of the decisions that the replay or the index must follow, and of the batches that are taken back."""
    idle = (Accession, Contact, Intake, Review, SetAside, Undo, Withholding)
    log = folder.decisions.history()
    said = [
        entry if holds else change_id(entry)
        for entry, holds in zip(log, standing(log), strict=True)
        if (not isinstance(entry, idle) if holds else isinstance(entry, Intake))
    ]
    return key_of(said) if said else ""
