"""Adds what the archivist has imported or entered by hand to what the pages say."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from corpus.changes import Decision
from corpus.register_decisions import EnteredResult, RegisterImport
from dipzine.register.entries import GameFile, RegisterEntry, Testimony, Witness
from dipzine.register.merging import entry_of
from extract.game_facts import Form
from extract.game_ids import in_full, is_numbered, numbers_variant


def with_archivists(
    entries: Sequence[RegisterEntry], log: Iterable[Decision], file_of: Callable[[str], GameFile]
) -> list[RegisterEntry]:
    """The entries, remade where the log speaks of them, and new ones for the games that only it knows."""
    said = list(_testimony(log))
    if not said:
        return list(entries)
    held = {entry.id: entry for entry in entries}
    ids = {number: entry.id for entry in entries for number in entry.numbers} | _unique_titles(entries)
    ids |= {id: id for id in held}
    added: dict[str, list[Testimony]] = defaultdict(list)
    for game, testimony in said:
        numbers = [in_full(name) for name in (game, *filter(is_numbered, testimony.facts.other_names))]
        id = next((ids[name] for name in numbers if name in ids), numbers[0])
        ids.update({name: id for name in numbers if name not in ids})
        facts = replace(testimony.facts, other_names=(game, *testimony.facts.other_names))
        added[id].append(replace(testimony, facts=facts))
    for id, testimony_added in added.items():
        file = file_of(id) if id in held else GameFile(id, variant=numbers_variant(id))
        held[id] = entry_of(replace(file, testimony=(*testimony_added, *file.testimony)))
    return list(held.values())


def _unique_titles(entries: Iterable[RegisterEntry]) -> dict[str, str]:
    """The ids of games by those of their titles that no other has. A game's id may once have been its title."""
    bearers: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        for title in entry.titles:
            bearers[title].append(entry.id)
    return {title: ids[0] for title, ids in bearers.items() if len(ids) == 1}


def _testimony(log: Iterable[Decision]) -> Iterator[tuple[str, Testimony]]:
    """The last result entered for each game, and the rows of the last import of each file, the latest first."""
    results: dict[str, EnteredResult] = {}
    imports: dict[str, RegisterImport] = {}
    for entry in reversed(list(log)):
        if isinstance(entry, EnteredResult):
            results.setdefault(entry.game, entry)
        elif isinstance(entry, RegisterImport):
            imports.setdefault(entry.name, entry)
    for result in results.values():
        yield result.game, Testimony(Witness(Form.BY_HAND), result.facts)
    for sheet in imports.values():
        for row in sheet.rows:
            yield row.game, Testimony(Witness(Form.IMPORTED, sheet=f"{sheet.name}, row {row.row}"), row.with_centres)
