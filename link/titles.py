"""Which title each file bears, with OCR's variants of one title brought together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from rapidfuzz import fuzz

from extract.mastheads.abbreviations import abbreviates, is_part_of
from extract.mastheads.clues import MASTHEAD_WEIGHT, Masthead, TitleClue
from extract.mastheads.file_names import read_file_name, read_folder_names
from extract.mastheads.titles import alike, as_title, same_shape, title_key

ENOUGH = 3.0  # Less than this is a heading that happened to come first.
CONVINCING = 5.0
STATED = 1000.0  # The archivist's own word.


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that is known of one file. `places` are its paths; the last three are what the archivist said."""

    masthead: Masthead
    places: tuple[tuple[str, ...], ...]
    zine: str | None = None
    number: str | None = None
    date: str | None = None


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


def nominate(evidence: Evidence) -> Nomination:
    masthead = evidence.masthead
    names = (read_file_name(place[-1]) for place in evidence.places)
    named = min((title_key(name.title) for name in names if name.title and (name.number or name.year)), default=None)
    has_masthead = bool(evidence.zine) or any(clue.weight >= MASTHEAD_WEIGHT for clue in masthead.titles)
    return Nomination(tuple(_candidates(evidence)[:5]), masthead.games, masthead.scanned, named, has_masthead)


def choose_titles(files: Mapping[str, Nomination]) -> dict[str, str | None]:
    candidates = {id: file.candidates for id, file in files.items()}
    # A title that is plain in one issue helps to pick it out of another's ruined masthead.
    known = Counter(found[0].key for found in candidates.values() if found and found[0].weight >= CONVINCING)
    has_twin = cache(lambda key: any(other != key and alike(other, key) for other in known))
    chosen = {id: best for id, found in candidates.items() if (best := _best(found, known, has_twin))}
    spelling = _unify(list(chosen.values()))
    titles = {id: spelling[chosen[id].key] if id in chosen else None for id in files}
    titles |= _by_games(files, titles, chosen)
    return titles | _by_file_names(files, titles)


def _candidates(evidence: Evidence) -> list[Candidate]:
    """Best first. Readings that are alike pool their weight under the best attested spelling."""
    if evidence.zine:
        return [Candidate(evidence.zine, STATED, firm=True, printed=True, key=title_key(evidence.zine))]
    named = _named(evidence)
    rows = []
    in_full = {short: full for short in named if (full := _spelt_out(short, evidence.masthead.titles))}
    for short, full in in_full.items():
        named[full] = max(named.pop(short), named.get(full, 0))
    for clue in evidence.masthead.titles:
        if title_key(clue.text) in in_full:
            continue
        key, seen = title_key(clue.text), clue.mentions + clue.near
        typed = named.get(key, 0) if seen or not clue.weight else 0
        attested = (clue.mentions >= 3, typed > 0, clue.mentions, clue.weight)
        support = min(seen - 1, 12) / 4 if seen else 0
        weight = clue.weight + min(support, 3 if typed >= ENOUGH else 1.5 * max(typed, clue.weight))
        if typed and seen and (typed >= ENOUGH or clue.weight):
            typed += 4 if typed > ENOUGH else 2
        rows.append((attested, Candidate(clue.text, weight, attested[0] or attested[1], clue.weight > 0, key), typed))
    pooled: list[tuple[Candidate, float]] = []
    for _, row, typed in sorted(rows, key=lambda row: (row[0], row[1].text), reverse=True):
        at = next((at for at, (other, _) in enumerate(pooled) if alike(other.key, row.key)), None)
        if at is None:
            pooled.append((row, typed))
        else:
            first, was_typed = pooled[at]
            text = row.text if row.key == first.key and row.printed and not first.printed else first.text
            merged = Candidate(
                text, first.weight + row.weight, first.firm, first.printed or text != first.text, first.key
            )
            pooled[at] = merged, max(typed, was_typed)
    whole = [replace(c, weight=c.weight + typed) for c, typed in pooled]
    return sorted(whole, key=lambda candidate: (-candidate.weight, candidate.text))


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


def _named(evidence: Evidence) -> dict[str, float]:
    """Weights for the titles in the file's and the folders' names."""
    weights: dict[str, float] = defaultdict(float)
    for place in evidence.places:
        file, folder = read_file_name(place[-1]), read_folder_names(place[:-1])
        if folder.title:
            weight = ENOUGH if file.number and not file.title else 1.0
            weights[title_key(folder.title)] = max(weights[title_key(folder.title)], weight)
        if file.title:
            weight = 3.5 if file.number or file.year else 2.0
            weights[title_key(file.title)] = max(weights[title_key(file.title)], weight)
    return weights


def _best(candidates: Sequence[Candidate], known: Counter[str], has_twin: Callable[[str], bool]) -> Candidate | None:
    if candidates and candidates[0].weight >= max([ENOUGH, *(other.weight + 2 for other in candidates[1:])]):
        return candidates[0]

    def weight(candidate: Candidate) -> float:
        if candidate.weight < 1.5:
            return candidate.weight
        own = candidate is candidates[0] and candidate.weight >= CONVINCING
        elsewhere = known[candidate.key] > own or has_twin(candidate.key)
        return candidate.weight + 2 * elsewhere

    best = max(candidates, key=weight, default=None)
    return best if best and weight(best) >= ENOUGH else None


def _unify(chosen: Sequence[Candidate]) -> dict[str, str]:
    """The title for each key. Diplomania and Dipsomania are one letter apart, so firm spellings never merge."""
    groups: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in chosen:
        groups[candidate.key].append(candidate)
    firm = {key for key, group in groups.items() if any(candidate.firm for candidate in group)}
    titles: dict[str, str] = {}
    heads: list[str] = []
    for key in sorted(groups, key=lambda key: (key not in firm, -len(groups[key]), not key.isalpha(), key)):
        near = same_shape if len(groups[key]) > 2 else _damaged
        head = None if key in firm else next((head for head in heads if near(head, key)), None)
        if head is None:
            heads.append(key)
        titles[key] = titles[head] if head else _spelling(groups[key])
    return titles


def _damaged(head: str, key: str) -> bool:
    """Misread, or read with a speck beside it, or cut short by the edge of the scan."""
    short, long = sorted((head, key), key=len)
    return alike(head, key) or (len(short) >= 8 and len(long) - len(short) <= 3 and short in long)


def _spelling(group: Sequence[Candidate]) -> str:
    if stated := sorted(candidate.text for candidate in group if candidate.weight == STATED):
        return stated[0]
    counts: Counter[str] = Counter()
    for text, times in (Counter(c.text for c in group if c.printed) or Counter(c.text for c in group)).items():
        counts[as_title(text)] += times
    return min(counts, key=lambda text: (-counts[text], -len(text), text))


def _by_file_names(files: Mapping[str, Nomination], titles: Mapping[str, str | None]) -> dict[str, str | None]:
    """A file with no masthead belongs to the zine that its name abbreviates in the other files so named."""
    namesakes: dict[str, list[str]] = defaultdict(list)
    for id, file in files.items():
        if file.named:
            namesakes[file.named].append(id)
    found: dict[str, str | None] = {}
    for short, ids in namesakes.items():
        votes = Counter(
            title for id in ids if (title := titles[id]) and (files[id].has_masthead or abbreviates(short, title))
        )
        for title, count in votes.most_common(1):
            # A name that could be a title itself is outvoted only by most of the files that bear it.
            voters = len(ids) if is_part_of(short, title) else votes.total()
            if abbreviates(short, title) and 2 * count > voters:
                found |= {id: title for id in ids if not files[id].has_masthead}
    return found


def _by_games(
    files: Mapping[str, Nomination], titles: Mapping[str, str | None], chosen: Mapping[str, Candidate]
) -> dict[str, str | None]:
    """A file with no title to speak of belongs to the one zine that runs its games."""
    counts = Counter(titles.values())
    doubtful = {
        id
        for id, title in titles.items()
        if not title or (counts[title] == 1 and not chosen[id].firm and files[id].scanned)
    }
    homes: dict[str, set[str | None]] = defaultdict(set)
    for id in files.keys() - doubtful:
        for game in files[id].games:
            homes[game].add(titles[id])
    found = {}
    for id in doubtful:
        zines = {zine for game in files[id].games for zine in homes[game]}
        zine = zines.pop() if len(zines) == 1 else None
        # Games do move, so a title that was read must at least resemble the one that replaces it.
        if zine and (id not in chosen or chosen[id].weight < CONVINCING or _resembles(zine, chosen[id].text)):
            found[id] = zine
    return dict(found)


def _resembles(one: str, other: str) -> bool:
    return fuzz.partial_ratio(title_key(one), title_key(other)) >= 60
