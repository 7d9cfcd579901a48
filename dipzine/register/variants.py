"""The catalogue of variants: what is printed about each, and its games."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from dipzine.register.entries import RegisterEntry
from extract.game_ids import is_miller
from extract.mastheads.titles import alike
from extract.results.variants import VariantNotice, edition_of, variant_key
from extract.source import IssueRef, Source


@dataclass(frozen=True, slots=True)
class RulesPrinting:
    """An issue that has a variant's rules. If it is not `held`, `source` is where it is said to have them."""

    issue: IssueRef
    source: Source
    held: bool


@dataclass(frozen=True, slots=True)
class Variant:
    """`codes` are the small letters of its games' Miller numbers. `sources` are where it is named."""

    name: str
    other_names: tuple[str, ...]
    codes: tuple[str, ...]
    designers: tuple[str, ...]
    rules: tuple[RulesPrinting, ...]
    games: tuple[str, ...]
    sources: tuple[Source, ...]


@dataclass(slots=True)
class _Gathered:
    names: Counter[str] = field(default_factory=Counter)
    codes: list[str] = field(default_factory=list)
    notices: list[VariantNotice] = field(default_factory=list)
    games: list[str] = field(default_factory=list)


def miller_code(entry: RegisterEntry) -> str | None:
    """The small letters of a game's Miller number, with their figures: `ea04` of `1997Mea04`."""
    return re.sub(r"^\d+[A-Z]+", "", entry.id) if is_miller(entry.id) else None


def catalogue_of(
    notices: Iterable[VariantNotice], entries: Sequence[RegisterEntry], issues: Mapping[str, IssueRef]
) -> list[Variant]:
    """Every variant that is described or played, by name. One known only by its code is named after that."""
    found: dict[str, _Gathered] = {}
    for notice in notices:
        variant = _named(found, notice.name)
        variant.notices.append(notice)
        variant.codes += filter(None, [notice.code])
    for entry in entries:
        if entry.variant_name:
            variant = _named(found, entry.variant_name)
            variant.games.append(entry.id)
            variant.codes += filter(None, [miller_code(entry)])
    by_code = {code: variant for variant in reversed(found.values()) for code in variant.codes}
    for entry in entries:
        if not entry.variant_name and (code := miller_code(entry)):
            if code not in by_code:
                by_code[code] = found[f"code {code}"] = _Gathered(Counter([f"Variant {code}"]), [code])
            by_code[code].games.append(entry.id)
    return sorted((_variant(each, issues) for each in found.values()), key=lambda variant: variant.name.casefold())


def _named(found: dict[str, _Gathered], name: str) -> _Gathered:
    """The variant that has this name, however misread, or else a new one. Two editions are two variants."""
    key = variant_key(name)
    if key not in found:
        same = (other for other, each in found.items() if _is_misreading(name, next(iter(each.names))))
        key = next(same, key)
    variant = found.setdefault(key, _Gathered())
    variant.names[name] += 1
    return variant


def _is_misreading(name: str, other: str) -> bool:
    is_short = max(len(name.split()), len(other.split())) <= 3
    return is_short and edition_of(name) == edition_of(other) and alike(variant_key(name), variant_key(other))


def _variant(gathered: _Gathered, issues: Mapping[str, IssueRef]) -> Variant:
    name, *others = (name for name, _ in gathered.names.most_common())
    rules: dict[IssueRef, RulesPrinting] = {}
    for notice in sorted(gathered.notices, key=lambda notice: not notice.has_rules):
        if printing := _printing(notice, issues[notice.source.sha256]):
            rules.setdefault(IssueRef(printing.issue.zine, printing.issue.number), printing)
    sources = {notice.source.sha256: notice.source for notice in reversed(gathered.notices)}
    return Variant(
        name=name,
        other_names=tuple(others),
        codes=tuple(dict.fromkeys(gathered.codes)),
        designers=tuple(dict.fromkeys(designer for notice in gathered.notices for designer in notice.designers)),
        rules=tuple(rules.values()),
        games=tuple(sorted(gathered.games)),
        sources=tuple(sources.values()),
    )


def _printing(notice: VariantNotice, issue: IssueRef) -> RulesPrinting | None:
    if notice.has_rules:
        return RulesPrinting(issue, notice.source, held=True)
    if notice.rules_number:
        return RulesPrinting(IssueRef(notice.rules_zine or issue.zine, notice.rules_number), notice.source, held=False)
    return None
