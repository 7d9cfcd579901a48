"""The archivist's changes, in words."""

from collections.abc import Mapping
from dataclasses import dataclass

from corpus.changes import (
    Correction,
    Details,
    Division,
    Joining,
    Ordering,
    Removal,
    Review,
    SetAside,
    Undo,
    Withholding,
    change_id,
    standing,
)
from corpus.curation import Addition, Contact, Hiding, Rename, Seating
from corpus.decisions import Accession, Decision, Import, Marking, Merge, Split
from corpus.folder import Folder
from corpus.register_decisions import EnteredResult, RegisterImport
from dipzine.queries.batches import manifests
from dipzine.register.words import outcome_words
from dipzine.wording import counted, listed
from extract.records.numbers import as_run


@dataclass(frozen=True, slots=True)
class Change:
    """An entry of the log. `at` is in UTC. `issue` is the id of the issue that it concerns, if there is just one."""

    id: str
    at: str
    kind: str
    summary: str
    note: str | None
    undone: bool
    issue: str | None
    page: int | None


def changes(folder: Folder, *, batches: bool = False) -> list[Change]:
    """Every entry of the log but the accessions, newest first. A batch that only added files needs `batches`."""
    with folder.catalogue() as catalogue:
        names = {i.id: str(i.ref) if i.zine and i.number else i.file for i in catalogue.issues()}
    history = folder.decisions.history()
    log = [entry for entry in history if not isinstance(entry, Accession)]
    taken_in = manifests(history)
    unlisted = {each.id for each in taken_in if not (batches or any(file.changes for file in each.files))}
    found: list[Change] = []
    summaries = {each.id: each.summary for each in taken_in}
    for entry, holds in zip(log, standing(log), strict=True):
        id = change_id(entry)
        summary = summaries[id] = summaries.get(id) or _summary(entry, names, summaries)
        issue = getattr(entry, "document", None)
        if isinstance(entry, Withholding) and entry.what != "zine" and entry.documents:
            issue = entry.documents[0]
        kind, note, page = str(entry.__struct_config__.tag), getattr(entry, "note", None), getattr(entry, "page", None)
        found.append(Change(id, entry.at, kind, summary, note, not holds, issue, page))
    return [change for change in reversed(found) if change.id not in unlisted]


def what_changed(correction: Correction) -> str:
    """A correction in words, such as `“Eud” to “Bud”`."""
    quote = " ".join(edit.quote for edit in correction.edits)
    said = [
        f"“{edit.quote}” to “{edit.text}”" if edit.text else f"“{edit.quote}” taken out"
        for edit in correction.edits
        if edit.quote != edit.text
    ]
    mark = {True: ", underlined", False: ", not underlined", None: ""}[correction.underlined]
    return ("; ".join(said) or f"“{quote}” as read") + mark


def _summary(entry: Decision, names: Mapping[str, str], earlier: Mapping[str, str]) -> str:
    if isinstance(entry, Correction) and entry.typed is not None:
        return f"Typed in {names.get(entry.document, 'an issue')}, page {entry.page}"
    if isinstance(entry, Correction):
        return f"Corrected {names.get(entry.document, 'an issue')}, page {entry.page}: {what_changed(entry)}"
    if isinstance(entry, Details):
        given = {"title": entry.zine, "number": entry.number, "date": entry.date}
        said = [f"the {name} “{value}”" for name, value in given.items() if value]
        said += [f"no {name.replace('zine', 'title')}" for name in entry.cleared]
        return f"Gave {names.get(entry.document, 'an issue')} {listed(said)}"
    if isinstance(entry, Review):
        return f"{entry.status.capitalize()} {'that' if entry.of_record else 'the finding in'} {entry.about}"
    if isinstance(entry, Withholding):
        what = f"all of {entry.zine}" if entry.what == "zine" else names.get(entry.documents[0], "an issue")
        return f"Withheld {what}{f', page {entry.page}' if entry.page else ''}"
    if isinstance(entry, SetAside):
        return f"Left as it is: {entry.about}"
    if isinstance(entry, EnteredResult) and entry.facts.outcome:
        return f"Entered the result of {entry.game}: {outcome_words(entry.facts.outcome)}"
    if isinstance(entry, RegisterImport):
        return f"Imported {counted(len(entry.rows), 'game')} from the register {entry.name}"
    if isinstance(entry, Undo):
        return f"Undid: {earlier.get(entry.change, 'a change')}"
    return _of_records(entry, names)


def _of_records(entry: Decision, names: Mapping[str, str]) -> str:
    match entry:
        case Merge():
            return f"Made {entry.name} and {entry.other} one {entry.what}"
        case Split(document=str(document)):
            return f"Made {entry.name} in {names.get(document, 'an issue')} another {entry.what}"
        case Split():
            return f"Kept {entry.name} and {entry.other} apart"
        case Removal():
            return f"Held back {entry.name} for review" if entry.doubt else f"Removed {entry.name}"
        case Joining():
            return f"Joined {listed(entry.names)} into one issue"
        case Division():
            return f"Divided {entry.name} into pages {listed([f'{first}-{last}' for first, last in entry.ranges])}"
        case Ordering():
            order = f"the order {' '.join(entry.pages)}" if entry.pages else "the order that its pages show"
            return f"Put {names.get(entry.document, 'an issue')} in {order}"
        case Rename() | Hiding() | Addition() | Seating() | Contact():
            return _of_curation(entry, names)
        case Marking():
            return f"Marked {entry.zine} {as_run(entry.issues)} as {entry.status}"
        case Import():
            return f"Imported {counted(len(entry.rows), 'row')} of holdings from {entry.name}"
    return str(entry.__struct_config__.tag).capitalize()


def _of_curation(entry: Rename | Hiding | Addition | Seating | Contact, names: Mapping[str, str]) -> str:
    match entry:
        case Rename():
            return f"Renamed the {entry.what} {entry.name} as {entry.new}"
        case Hiding(documents=()):
            return f"Hid the {entry.what} {entry.name}"
        case Hiding(documents=(document,)):
            return f"Hid the record “{entry.name}”, in {names.get(document, 'an issue')}"
        case Hiding():
            return f"Hid the record “{entry.name}”, in {counted(len(entry.documents), 'issue')}"
        case Addition():
            said = ", ".join(filter(None, (entry.title, entry.name, entry.zine)))
            return f"Added the {entry.what} {said}, from {names.get(entry.document, 'an issue')}, page {entry.page}"
        case Seating():
            was, seat = max(entry.was, key=len, default=None), f"{entry.power} in {entry.game}"
            return (
                f"Seated {entry.name} as {seat}{f', in place of {was}' * bool(was)}"
                if entry.name
                else f"Unseated {was} as {seat}"
            )
    return f"Asked collectors to tell {entry.text}" if entry.text else "Named nobody for collectors to tell"


def find_change(folder: Folder, entry: Decision) -> Change:
    """The change that an entry of the log made."""
    return next(change for change in changes(folder) if change.id == change_id(entry))
