"""From what a person types to the zine, issue, game or player that they mean."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from corpus.catalogue import GameSummary, Issue
from dipzine.errors import NotFound
from dipzine.wording import readable
from extract.mastheads.titles import title_key
from search.words import terms


def zines(title: str, issues: Iterable[Issue]) -> tuple[str, ...]:
    """The zine of that title; else those whose titles have its words, as Lantern (I) and (II) do."""
    held = sorted({issue.zine for issue in issues if issue.zine})
    found = [zine for zine in held if title_key(zine) == title_key(title)]
    found = found or with_words_of(title, held)
    if not found:
        raise _not_found("zine", title, held, "issues")
    return tuple(found)


def with_words_of(title: str, titles: Iterable[str]) -> list[str]:
    """The titles that hold this one's words, together and in order."""
    words = f" {' '.join(terms(title))} "
    return [other for other in titles if words in f" {' '.join(terms(other))} "]


def issue(name: str, issues: Sequence[Issue], *, any_copy: bool = True) -> Issue:
    """The one issue that a name fits. With `any_copy`, the copy that is read stands for its spares."""
    name = readable(name)
    cited = terms(re.sub(r"(?i)^the |\b(?:no|issue|number)\b(?=\.? *\d)", "", name))
    found = [issue for issue in issues if _answers_to(issue, name, cited)]
    if any_copy:
        found = [issue for issue in found if all(issue.copy_of != other.id for other in found)]
    if len(found) > 1:
        choices = ", ".join(f"{issue.id[:12]} ({issue.file})" for issue in found)
        raise NotFound(f"'{name}' fits several files. Give one of these ids: {choices}.")
    if not found:
        raise _not_found("issue", name, [str(issue.ref) for issue in issues if issue.zine], "issues")
    return found[0]


def _answers_to(issue: Issue, name: str, cited: list[str]) -> bool:
    by_file = name in (issue.file, issue.file.rpartition(".")[0])
    by_id = len(name) >= 8 and issue.id.startswith(name)
    by_title = bool(issue.zine) and terms(str(issue.ref).removeprefix("The ")) == cited
    return by_file or by_id or by_title


def game(name: str, games: Sequence[GameSummary]) -> str:
    """The id of the one game that a name fits."""
    fitting = games_called(name, games)
    if len(fitting) > 1:
        raise NotFound(f"'{name}' fits several games: {', '.join(game.id for game in fitting)}.")
    if not fitting:
        raise _not_found("game", name, [each for game in games for each in (game.id, *game.names)], "games")
    return fitting[0].id


def games_called(name: str, games: Sequence[GameSummary]) -> list[GameSummary]:
    """The games that a name fits best. An exact id comes first, since 1966AD is not 1966Ad."""

    def loose(text: str) -> str:
        return re.sub(r"^(?:19|20)(?=\d\d[a-z])", "", title_key(text))

    return (
        [game for game in games if game.id == name]
        or [game for game in games if name in game.names]
        or [game for game in games if loose(name) in map(loose, (game.id, *game.names))]
    )


def spellings(player: str, seated: Iterable[str]) -> tuple[str, ...]:
    """The ways that a name is printed. A bare surname counts where a report uses it, and no namesake plays."""
    words = terms(" ".join(reversed(player.split(",", 1))))
    if len(words) < 2:
        return (player,)
    given, surname = words[0], words[-1]
    forms = {" ".join(words), f"{given} {surname}", f"{given[0]} {surname}", f"{surname} {given}"}
    namesakes = [name for name in map(terms, seated) if name[-1:] == [surname]]
    initials = {name[0][0] for name in namesakes if len(name) > 1}
    forms.update(" ".join(name) for name in namesakes if name[0] == given)
    if [surname] in namesakes and initials <= {given[0]}:
        forms.add(surname)
    return tuple(sorted(forms))


def _not_found(kind: str, name: str, known: Iterable[str], command: str) -> NotFound:
    by_case = {each.casefold(): each for each in known}
    near = [by_case[each] for each in get_close_matches(name.casefold(), by_case, n=3, cutoff=0.7)]
    hint = f"Did you mean {' or '.join(near)}?" if near else f"`dipzine {command}` lists what it has."
    return NotFound(f"The archive has no {kind} called '{name}'. {hint}")
