"""The titles that one file may bear, weighed by its pages and its paths."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from extract.mastheads.abbreviations import abbreviates, is_part_of
from extract.mastheads.clues import MASTHEAD_WEIGHT, TitleClue
from extract.mastheads.file_names import read_file_name, read_folder_names
from extract.mastheads.titles import alike, title_key
from link.issues_evidence import Evidence

ENOUGH = 3.0  # Less than this is a heading that happened to come first.
CONVINCING = 5.0
STATED = 1000.0  # The archivist's own word.
_MOST_CANDIDATES = 5


@dataclass(frozen=True, slots=True)
class Candidate:
    """`firm` is a spelling that someone typed, or that the text repeats: it is no slip of OCR."""

    text: str
    weight: float
    firm: bool
    printed: bool
    key: str


@dataclass(frozen=True, slots=True)
class Nomination:
    """The little of one file's evidence that choosing titles needs, so that it can be kept and read quickly."""

    candidates: tuple[Candidate, ...]
    games: tuple[str, ...]
    scanned: bool
    named: str | None  # The key of the title in the file's name, if that name numbers or dates an issue.
    has_masthead: bool


@dataclass(frozen=True, slots=True)
class _Spelling:
    """A candidate before it is pooled with its like. The weight from the paths counts once for them all."""

    candidate: Candidate
    path_weight: float
    attested: tuple[bool, bool, int, float]


def nominate(evidence: Evidence) -> Nomination:
    """A file's candidate titles, best first, and what can link it to other files."""
    masthead = evidence.masthead
    names = (read_file_name(place[-1]) for place in evidence.places)
    named = min((title_key(name.title) for name in names if name.title and (name.number or name.year)), default=None)
    has_masthead = bool(evidence.zine) or any(clue.weight >= MASTHEAD_WEIGHT for clue in masthead.titles)
    candidates = tuple(_candidates(evidence)[:_MOST_CANDIDATES])
    return Nomination(candidates, masthead.games, masthead.scanned, named, has_masthead)


def _candidates(evidence: Evidence) -> list[Candidate]:
    if evidence.zine:
        return [Candidate(evidence.zine, STATED, firm=True, printed=True, key=title_key(evidence.zine))]
    clues = evidence.masthead.titles
    path_weights = _path_weights(evidence.places)
    in_full = {short: full for short in path_weights if (full := _spelt_out(short, clues))}
    for short, full in in_full.items():
        path_weights[full] = max(path_weights.pop(short), path_weights[full])
    keyed = ((clue, title_key(clue.text)) for clue in clues)
    spellings = [_weigh(clue, path_weights[key]) for clue, key in keyed if key not in in_full]
    return sorted(_pooled(spellings), key=lambda candidate: (-candidate.weight, candidate.text))


def _path_weights(places: Iterable[Sequence[str]]) -> defaultdict[str, float]:
    """Weights for the keys of the titles in the file's and the folders' names."""
    weights: defaultdict[str, float] = defaultdict(float)

    def add(title: str | None, weight: float) -> None:
        if title:
            weights[title_key(title)] = max(weights[title_key(title)], weight)

    for place in places:
        file, folder = read_file_name(place[-1]), read_folder_names(place[:-1])
        add(folder.title, ENOUGH if file.number and not file.title else 1.0)
        add(file.title, 3.5 if file.number or file.year else 2.0)
    return weights


def _spelt_out(short: str, clues: Sequence[TitleClue]) -> str | None:
    """The key of the printed title that a file's or folder's name abbreviates, if there is one."""
    own_weight = sum(clue.weight for clue in clues if title_key(clue.text) == short)
    if own_weight >= MASTHEAD_WEIGHT:
        return None

    def could_be_meant(clue: TitleClue) -> bool:
        if alike(short, title_key(clue.text)) or not abbreviates(short, clue.text):
            return False
        if is_part_of(short, clue.text):  # Bowsprit is a title, and Bowsprit Ratings a heading in it.
            return clue.weight >= MASTHEAD_WEIGHT and not own_weight
        return clue.weight >= ENOUGH or (clue.weight >= 1 and clue.mentions > 1)

    best = max(filter(could_be_meant, clues), key=lambda clue: clue.weight, default=None)
    return title_key(best.text) if best else None


def _weigh(clue: TitleClue, path_weight: float) -> _Spelling:
    """Add to a clue's weight for its mentions in the text, and to its path's weight if the pages bear the path out."""
    seen = clue.mentions + clue.near
    if clue.weight and not seen:
        path_weight = 0
    repeated, typed = clue.mentions >= 3, path_weight > 0
    support = min(seen - 1, 12) / 4 if seen else 0
    most_support = 3 if path_weight >= ENOUGH else 1.5 * max(path_weight, clue.weight)
    if typed and seen and (path_weight >= ENOUGH or clue.weight):
        path_weight += 4 if path_weight > ENOUGH else 2
    weight = clue.weight + min(support, most_support)
    candidate = Candidate(clue.text, weight, repeated or typed, clue.weight > 0, title_key(clue.text))
    return _Spelling(candidate, path_weight, (repeated, typed, clue.mentions, clue.weight))


def _pooled(spellings: Iterable[_Spelling]) -> list[Candidate]:
    """Pool the weights of spellings that are alike, under the best attested of them."""
    pools: list[list[_Spelling]] = []
    for spelling in sorted(spellings, key=lambda each: (each.attested, each.candidate.text), reverse=True):
        for pool in pools:
            if alike(pool[0].candidate.key, spelling.candidate.key):
                pool.append(spelling)
                break
        else:
            pools.append([spelling])
    return [_merged(pool) for pool in pools]


def _merged(pool: Sequence[_Spelling]) -> Candidate:
    best, *others = (spelling.candidate for spelling in pool)
    for other in others:
        # The page's own capitals and accents are better than a file name's.
        if other.key == best.key and other.printed and not best.printed:
            best = replace(best, text=other.text, printed=other.text != best.text)
        best = replace(best, weight=best.weight + other.weight)
    return replace(best, weight=best.weight + max(spelling.path_weight for spelling in pool))
