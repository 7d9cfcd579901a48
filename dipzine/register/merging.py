"""Makes one entry of all that the sources say of a game. The most trusted is followed, and the others are shown."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from dipzine.register.entries import Disagreement, GameFile, RegisterEntry, Testimony, Version, Witness
from dipzine.register.homes import homes_of
from dipzine.register.seating import players_of, with_fates
from dipzine.register.words import outcome_words
from extract.game_facts import Form, GameDate, Outcome
from extract.game_ids import in_full, is_numbered, year_of
from extract.mastheads.titles import title_key
from extract.results.variants import variant_key

Centres = dict[str, dict[int, int]]


def entry_of(file: GameFile) -> RegisterEntry:
    """The game's entry."""
    said = sorted(file.testimony, key=lambda each: each.witness.form.rank)
    facts = [each.facts for each in said]
    names = [file.id, *file.names, *(name for each in facts for name in each.other_names)]
    numbers = tuple(dict.fromkeys(in_full(name) for name in names if is_numbered(name)))
    variant_name = next((each.variant for each in facts if each.variant), None)
    centres, of_centres = _centres(said)
    result, result_witness, of_result = _result(said)
    players, of_players = players_of(said)
    homes = homes_of(said)
    return RegisterEntry(
        id=file.id,
        numbers=numbers,
        titles=_titles(name for name in names if not is_numbered(name)),
        variant=file.variant or _changes_the_game(variant_name),
        variant_name=variant_name,
        began=_first(each.began for each in facts) or _first(map(year_of, names)),
        ended=_first(each.ended for each in facts) or _first_printed(filter(_is_prompt, said)),
        ended_by=_first_printed(said),
        carriers=homes,
        orphan=any(each.orphan for each in facts) or any(home.orphaned for home in homes),
        players=with_fates(players, centres, result),
        centres=centres,
        result=result,
        result_witness=result_witness,
        seasons=file.seasons,
        disagreements=(*of_result, *of_players, *of_centres),
        witnesses=_one_of_each(each.witness for each in said),
    )


def _first(years: Iterable[int | None]) -> int | None:
    return next(filter(None, years), None)


def _changes_the_game(variant: str | None) -> bool:
    """Gunboat only hides the players."""
    return variant is not None and variant_key(variant) != "gunboat"


def _titles(names: Iterable[str]) -> tuple[str, ...]:
    titles: dict[str, str] = {}
    for name in names:
        titles.setdefault(title_key(name), name)
    return tuple(titles.values())


def _is_prompt(testimony: Testimony) -> bool:
    """Whether a source is of a kind that is printed as a game ends. A list of results or casts may be years later."""
    form = testimony.witness.form
    return form in (Form.JUDGE, Form.REPORTS) or (form is Form.END_GAME and bool(testimony.facts.centres))


def _first_printed(said: Iterable[Testimony]) -> int | None:
    """The year of the first issue that gives the result."""
    issues = (each.witness.issue for each in said if each.facts.outcome)
    return min((issue.year for issue in issues if issue and issue.year), default=None)


def _one_of_each(witnesses: Iterable[Witness]) -> tuple[Witness, ...]:
    """The witnesses, with one standing for all of the season reports."""
    found: dict[object, Witness] = {}
    for witness in witnesses:
        line = witness.source and (witness.source.sha256, witness.source.page, witness.source.line)
        found.setdefault(witness.form if witness.form is Form.REPORTS else line or witness, witness)
    return tuple(found.values())


def _centres(said: Sequence[Testimony]) -> tuple[Centres, list[Disagreement]]:
    versions: dict[tuple[str, int], dict[int, Witness]] = defaultdict(dict)
    for each in said:
        for power, counts in each.facts.centres.items():
            for year, count in counts.items():
                versions[power, year].setdefault(count, each.witness)
    centres: Centres = {}
    for (power, year), given in sorted(versions.items(), key=lambda item: item[0]):
        own = centres.setdefault(power, {})
        is_out = own.get(max(own, default=0)) == 0 and not any(given)
        if not is_out:
            own[year] = next(iter(given))
    return centres, _disputed_years(versions)


def _disputed_years(versions: Mapping[tuple[str, int], Mapping[int, Witness]]) -> list[Disagreement]:
    """One disagreement for each year whose counts differ, in which each source gives those that do."""
    years: dict[int, dict[Witness, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (power, year), given in sorted(versions.items(), key=lambda item: item[0]):
        for count, witness in given.items() if len(given) > 1 else ():
            years[year][witness].append(f"{power} {count}")
    return [
        Disagreement(f"The centres in {year}", tuple(Version(", ".join(says), who) for who, says in said.items()))
        for year, said in sorted(years.items())
    ]


def _result(said: Sequence[Testimony]) -> tuple[Outcome | None, Witness | None, list[Disagreement]]:
    """The result, completed from every source that agrees with the most trusted, and those that do not."""
    versions: list[tuple[Outcome, Witness]] = []
    for each in said:
        if not (outcome := _dated_by_chart(each)):
            continue
        at = next((at for at, (other, _) in enumerate(versions) if _agree(outcome, other)), None)
        if at is None:
            versions.append((outcome, each.witness))
        elif versions[at][1].form is not Form.BY_HAND:
            versions[at] = _completed(versions[at][0], outcome), versions[at][1]
    if not versions:
        return None, None, []
    differing = tuple(Version(outcome_words(outcome), witness) for outcome, witness in versions)
    return *versions[0], [Disagreement("The result", differing)] if len(versions) > 1 else []


def _dated_by_chart(testimony: Testimony) -> Outcome | None:
    """A result that is printed with a chart came in the chart's last year."""
    outcome = testimony.facts.outcome
    years = [year for counts in testimony.facts.centres.values() for year in counts]
    return replace(outcome, date=GameDate(max(years))) if outcome and years and not outcome.date else outcome


def _agree(one: Outcome, other: Outcome) -> bool:
    """Whether two results could be one. A vote in the Spring is often dated by the year before."""
    is_win = {one.result, other.result} <= {"win", "concession"}
    if one.result != other.result and not is_win:
        return False
    if one.date and other.date and abs(one.date.year - other.date.year) > 1:
        return False
    if one.powers and other.powers:
        # A team's win is often noted beside one of its members alone.
        fewer, more = sorted((set(one.powers), set(other.powers)), key=len)
        return fewer == more or (is_win and fewer < more)
    sizes = {outcome.size or len(outcome.powers) for outcome in (one, other)} - {0}
    return is_win or len(sizes) < 2


def _completed(outcome: Outcome, other: Outcome) -> Outcome:
    result = other.result if other.result == "concession" else outcome.result
    powers = max(outcome.powers, other.powers, key=len)
    adds_season = outcome.date and other.date and outcome.date == GameDate(other.date.year)
    date = other.date if adds_season else outcome.date or other.date
    return Outcome(result, powers, date, outcome.size or other.size)
