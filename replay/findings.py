"""Turns a season's discrepancies into findings, each with its verdict and what became of it."""

from dataclasses import dataclass

from extract.source import IssueRef
from replay.case import Case
from replay.corrections import Correction, correction_of
from replay.history import Finding, Sequel, Verdict
from replay.seasons import Turn
from replay.verdict import Discrepancy, message

_AGAINST_THE_RULES = (Verdict.ERROR, Verdict.RULE_DIFFERENCE)


@dataclass(frozen=True, slots=True)
class FirstError:
    """A wrong ruling in a season as it was first printed. It `may_be_corrected` if later print speaks of it."""

    discrepancy: Discrepancy
    verdict: Verdict
    issue: IssueRef
    may_be_corrected: bool


def errors_in(first: Case, turn: Turn) -> list[FirstError]:
    found = []
    for discrepancy in first.discrepancies:
        given = first.verdict_on(discrepancy.evidence)
        if given and given in _AGAINST_THE_RULES:
            spoken_of = correction_of(discrepancy, turn, changed=True) is not None
            found.append(FirstError(discrepancy, given, first.issue_of(discrepancy.evidence.source), spoken_of))
    return found


def findings_of(
    game: str, case: Case, turn: Turn, first_errors: list[FirstError], in_question: set[str]
) -> list[Finding]:
    """The findings on a season as it stands, and on the errors in its first printing that were corrected.

    The GM has spoken later of the provinces `in_question`, so what only later print shows to be amiss there is his
    correction, and no error.
    """
    findings = []
    standing = list(case.discrepancies)
    for error in first_errors:
        same = [other for other in standing if _overlap(error.discrepancy, other)]
        alike = [other for other in same if other.fault is error.discrepancy.fault]
        still_wrong = [other for other in alike if case.verdict_on(other.evidence) in _AGAINST_THE_RULES]
        stood = any(other.evidence.followed for other in still_wrong)
        correction = None if stood else correction_of(error.discrepancy, turn, changed=not still_wrong)
        if correction:
            findings.append(finding(game, error.discrepancy, error.verdict, error.issue, correction))
            standing = [other for other in standing if other not in same]
    # A correction reaches further than the provinces that its note names.
    was_corrected = bool(findings)
    for discrepancy in standing:
        given = case.verdict_on(discrepancy.evidence)
        is_on_the_page = any(_overlap(error.discrepancy, discrepancy) for error in first_errors)
        may_be_the_correction = was_corrected or not in_question.isdisjoint(discrepancy.provinces)
        if given and (is_on_the_page or not may_be_the_correction):
            findings.append(finding(game, discrepancy, given, case.issue_of(discrepancy.evidence.source)))
    return findings


def finding(
    game: str, discrepancy: Discrepancy, given: Verdict, issue: IssueRef, correction: Correction | None = None
) -> Finding:
    evidence = discrepancy.evidence
    text = message(discrepancy, given)
    sequel = Sequel.STOOD if evidence.followed else Sequel.UNKNOWN
    if correction:
        sequel = Sequel.CORRECTED
        text += (
            f" It was corrected in {correction.issue}, page {correction.source.page}, line {correction.source.line}."
        )
    elif given in _AGAINST_THE_RULES:
        text += " The ruling stood." if evidence.followed else " Nothing later in the archive shows whether it stood."
    return Finding(
        game=game,
        phase=str(discrepancy.phase),
        verdict=given,
        fault=discrepancy.fault,
        provinces=discrepancy.provinces,
        message=text,
        source=evidence.source,
        issue=issue,
        rule=evidence.defence.switch if evidence.defence else None,
        sequel=sequel,
        correction=correction.source if correction else None,
    )


def _overlap(one: Discrepancy, other: Discrepancy) -> bool:
    return not set(one.provinces).isdisjoint(other.provinces)
