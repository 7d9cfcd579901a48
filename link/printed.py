"""What the archive's issues print about zines, and which of it is evidence that a zine or an issue exists."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from extract.mastheads.titles import title_key
from extract.records.kinds import Citation, ListEntry, ListKind, Naming, Opening, Placing, Publisher
from extract.records.names import is_sure_name
from extract.source import IssueRef, Source
from link.missing import Claim
from link.zines import Titles

# One naming makes a zine only if it is this sure. Two less sure ones, from different sentences, do too.
SURE = 0.75


@dataclass(frozen=True)
class Printed:
    """`issues` says which issue each file is."""

    issues: Mapping[str, IssueRef]
    publishers: Sequence[Publisher] = ()
    lists: Sequence[ListEntry] = ()
    citations: Sequence[Citation] = ()
    openings: Sequence[Opening] = ()
    namings: Sequence[Naming] = ()
    polls: Sequence[Placing] = ()

    def named(self) -> Iterator[tuple[str, str | None]]:
        """Each title that is surely a zine's, with the list that it is in, if any."""
        for entry in self.publishers:
            if entry.zine:
                yield entry.zine, f"directory {entry.source.sha256}" if entry.country or entry.year else None
        yield from ((entry.zine, f"{entry.kind} {entry.source.sha256}") for entry in self.lists)
        yield from ((each.zine, f"poll {each.poll} {each.source.sha256}") for each in self.polls if each.zine)
        yield from ((opening.zine, None) for opening in self.openings if opening.zine and opening.name)
        yield from ((naming.zine, None) for naming in self.namings if title_key(naming.zine) in self._attested)

    @cached_property
    def _attested(self) -> set[str]:
        """The keys of the titles that reviews and prose give good evidence for."""
        namings: dict[str, list[Naming]] = defaultdict(list)
        for naming in self.namings:
            namings[title_key(naming.zine)].append(naming)
        return {key for key, each in namings.items() if _are_enough(each)}

    def issue_of(self, source: Source) -> IssueRef:
        return self.issues.get(source.sha256, IssueRef())

    def _claim(self, issues: Sequence[str | None], verb: str, source: Source, **more: str | bool | None) -> Claim:
        issue = self.issue_of(source)
        why = f"{verb} {issue if issue.zine else source.file}"
        return Claim(tuple(filter(None, issues)), why, source, issue.year, **more)  # type: ignore[arg-type]

    def claims(self, titles: Titles) -> Iterator[tuple[str, Claim]]:
        """Each printed claim that a zine or some of its issues exist, with that zine's title."""
        for entry in self.publishers:
            if entry.zine:
                verb = "on hand, says" if entry.on_hand else "named in"
                yield titles.of(entry.zine), self._claim(entry.on_hand, verb, entry.source)
                if entry.last_issue:
                    yield (
                        titles.of(entry.zine),
                        self._claim([entry.last_issue], "the last issue known to", entry.source),
                    )
        for line in self.lists:
            verb = "on the wanted list in" if line.kind is ListKind.WANTED else "listed as held in"
            yield titles.of(line.zine), self._claim(line.issues, verb, line.source, open_from=line.open_from)
        for placing in self.polls:
            if placing.zine:
                yield titles.of(placing.zine), self._claim((), "ranked in a poll in", placing.source)
        yield from self._claims_in_passing(titles)

    def _claims_in_passing(self, titles: Titles) -> Iterator[tuple[str, Claim]]:
        """Those that count only if the title is known from other evidence."""
        for naming in self.namings:
            if zine := self._other_zine(titles, naming.zine, naming.source):
                verb = "cited in" if naming.number else "named in"
                verb = "may never have been published, says" if naming.unseen else verb
                yield zine, self._claim([naming.number], verb, naming.source, unseen=naming.unseen)
        for citation in self.citations:
            if citation.number and (zine := self._other_zine(titles, citation.zine, citation.source)):
                yield zine, self._claim([citation.number], "cited in", citation.source)
        for opening in self.openings:
            if zine := self._other_zine(titles, opening.zine or "", opening.source):
                yield zine, self._claim((), "named in", opening.source)

    def _other_zine(self, titles: Titles, printed: str, source: Source) -> str | None:
        """A zine's talk of its own later issues is a plan, or its own number misread."""
        citing = self.issue_of(source).zine
        cited = titles.known(printed, citing)
        return None if citing and titles.of(citing) == cited else cited


def _are_enough(namings: Sequence[Naming]) -> bool:
    title = namings[0].zine
    if any(naming.unseen for naming in namings):
        return True
    # Initials stand for some zine that has a title, and a person's name is seldom one.
    if re.fullmatch(r"[A-Z&]{1,3}", title) or (is_sure_name(title) and not any(each.editor for each in namings)):
        return False
    # A sentence that is printed in every issue is one piece of evidence.
    wordings = {(naming.confidence, naming.editor) for naming in namings}
    return len(wordings) > 1 or namings[0].confidence >= SURE
