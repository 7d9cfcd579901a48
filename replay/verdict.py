"""The one place where a verdict is given. Each audit says only what does not fit, and what shows it."""

from dataclasses import dataclass

from adjudicator.phase import Phase
from adjudicator.rules import Alternative
from extract.source import Source
from replay.history import Fault, Verdict


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    """What a discrepancy rests on."""

    # The printed words that are wrong.
    quote: str
    source: Source
    # Whether the position that they are held against is printed, or follows from seasons that were wholly read.
    position_known: bool = True
    # Text that was not read, and may hold something that bears on the matter.
    unread: tuple[str, ...] = ()
    # Innocent explanations that cannot be ruled out, each a clause that follows "But".
    doubts: tuple[str, ...] = ()
    # Whether later print went on from the words, went on as if they were right (False), or does not say (None).
    followed: bool | None = None
    # Set where the words alone could as well be a slip of the typewriter or of the OCR.
    needs_following: bool = False
    # Another ruling of the day, under which the words are right.
    defence: Alternative | None = None


@dataclass(frozen=True, slots=True)
class Discrepancy:
    """Something published that the rules do not give. `statement` says what, and why, in whole sentences."""

    phase: Phase
    fault: Fault
    provinces: tuple[str, ...]
    statement: str
    evidence: Evidence


def verdict(evidence: Evidence, *, scanned: bool) -> Verdict | None:
    """None where nothing can fairly be said: the fault may be in our position, or a misprint may be our misreading."""
    if not evidence.position_known:
        return None
    if evidence.defence:
        return Verdict.RULE_DIFFERENCE
    if evidence.followed is False:
        return None if scanned else Verdict.MISPRINT
    return Verdict.UNCLEAR if reservations(evidence) else Verdict.ERROR


def reservations(evidence: Evidence) -> list[str]:
    """Why the evidence is short of proof."""
    found = list(evidence.doubts)
    found += [f'"{text}" could not be read' for text in evidence.unread]
    if not evidence.quote:
        found.append("no printed words say so")
    if evidence.needs_following and not evidence.followed:
        found.append("nothing printed later bears it out")
    return found


def message(discrepancy: Discrepancy, given: Verdict) -> str:
    """The discrepancy in words, with the page's own."""
    evidence = discrepancy.evidence
    sentences = [discrepancy.statement]
    if evidence.quote and evidence.quote not in discrepancy.statement:
        sentences.append(f'The page has "{evidence.quote.rstrip(".")}".')
    if evidence.defence:
        defence = evidence.defence
        sentences.append(f"That follows {defence.title}, which was defensible at the time: {defence.description}")
    elif given is Verdict.UNCLEAR:
        sentences.append(f"But {reservations(evidence)[0]}.")
    return " ".join(sentences)
