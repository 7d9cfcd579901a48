"""Which title each file bears, with OCR's variants of one title brought together."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from rapidfuzz import fuzz

from extract.mastheads.abbreviations import abbreviates, is_part_of
from extract.mastheads.titles import alike, as_title, same_shape, title_key
from link.title_candidates import CONVINCING, ENOUGH, STATED, Candidate, Nomination


def choose_titles(files: Mapping[str, Nomination]) -> dict[str, str | None]:
    """Give each file its title, in the light of all the others."""
    # A title that is plain in one issue helps to pick it out of another's ruined masthead.
    firsts = (file.candidates[0] for file in files.values() if file.candidates)
    known = Counter(first.key for first in firsts if first.weight >= CONVINCING)
    has_twin = cache(lambda key: any(other != key and alike(other, key) for other in known))
    chosen = {id: best for id, file in files.items() if (best := _best(file.candidates, known, has_twin))}
    spellings = _spellings(list(chosen.values()))
    titles = {id: spellings[chosen[id].key] if id in chosen else None for id in files}
    titles |= _by_games(files, titles, chosen)
    return titles | _by_file_names(files, titles)


def _best(candidates: Sequence[Candidate], known: Counter[str], has_twin: Callable[[str], bool]) -> Candidate | None:
    """A file's title: its clear favourite, or else the best once titles known from other files are favoured."""
    if not candidates:
        return None
    first, *others = candidates
    if first.weight >= ENOUGH and all(first.weight >= other.weight + 2 for other in others):
        return first

    def weight(candidate: Candidate) -> float:
        if candidate.weight < 1.5:
            return candidate.weight
        counted_itself = candidate is first and candidate.weight >= CONVINCING
        known_elsewhere = known[candidate.key] > counted_itself or has_twin(candidate.key)
        return candidate.weight + 2 * known_elsewhere

    best = max(candidates, key=weight)
    return best if weight(best) >= ENOUGH else None


def _spellings(chosen: Sequence[Candidate]) -> dict[str, str]:
    """The title for each key. Diplomania and Dipsomania are one letter apart, so firm spellings never merge."""
    groups: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in chosen:
        groups[candidate.key].append(candidate)
    firm = {key for key, group in groups.items() if any(candidate.firm for candidate in group)}
    titles: dict[str, str] = {}
    heads: list[str] = []
    for key in sorted(groups, key=lambda key: (key not in firm, -len(groups[key]), not key.isalpha(), key)):
        near = same_shape if len(groups[key]) > 2 else _is_damaged
        able = (head for head in heads if not _is_outnumbered(groups[head], len(groups[key])))
        head = None if key in firm else next((head for head in able if near(head, key)), None)
        if head is None:
            heads.append(key)
        titles[key] = titles[head] if head else _commonest_spelling(groups[key])
    return titles


def _is_outnumbered(group: Sequence[Candidate], others: int) -> bool:
    """Whether a title is only the archivist's word on a few issues, which must not rename as many others."""
    return len(group) <= others and all(candidate.weight == STATED for candidate in group)


def _is_damaged(head: str, key: str) -> bool:
    """Whether a key is `head` misread, or read with a speck beside it, or cut short by the edge of the scan."""
    short, long = sorted((head, key), key=len)
    differs_at_ends = len(short) >= 8 and len(long) - len(short) <= 3 and short in long
    return differs_at_ends or alike(head, key)


def _commonest_spelling(group: Sequence[Candidate]) -> str:
    """The archivist's spelling if most have it; else the commonest on the page; else the commonest in paths."""
    stated = Counter(candidate.text for candidate in group if candidate.weight == STATED)
    group = [candidate for candidate in group if candidate.weight != STATED]
    if stated.total() > sum(candidate.printed for candidate in group):
        return min(stated, key=lambda text: (-stated[text], text))
    printed = [candidate for candidate in group if candidate.printed]
    counts = Counter(as_title(candidate.text) for candidate in printed or group)
    return min(counts, key=lambda text: (-counts[text], -len(text), text))


def _by_file_names(files: Mapping[str, Nomination], titles: Mapping[str, str | None]) -> dict[str, str | None]:
    """A file with no masthead belongs to the zine that its name abbreviates in the other files so named."""
    namesakes: dict[str, list[str]] = defaultdict(list)
    for id, file in files.items():
        if file.named:
            namesakes[file.named].append(id)
    found: dict[str, str | None] = {}
    for short, ids in namesakes.items():
        if title := _title_meant(short, [(files[id], titles[id]) for id in ids]):
            found |= {id: title for id in ids if not files[id].has_masthead}
    return found


def _title_meant(short: str, files: Sequence[tuple[Nomination, str | None]]) -> str | None:
    """The title that most of the files with this name agree that it abbreviates."""
    votes = Counter(title for file, title in files if title and (file.has_masthead or abbreviates(short, title)))
    if not votes:
        return None
    [(title, count)] = votes.most_common(1)
    # A name that could be a title itself is outvoted only by most of the files that bear it.
    voters = len(files) if is_part_of(short, title) else votes.total()
    return title if abbreviates(short, title) and 2 * count > voters else None


def _by_games(
    files: Mapping[str, Nomination], titles: Mapping[str, str | None], chosen: Mapping[str, Candidate]
) -> dict[str, str | None]:
    """A file with no title to speak of belongs to the one zine that runs its games."""
    counts = Counter(titles.values())

    def may_be_misread(id: str) -> bool:
        return files[id].scanned and counts[titles[id]] == 1 and not chosen[id].firm

    doubtful = {id for id, title in titles.items() if not title or may_be_misread(id)}
    homes: dict[str, set[str | None]] = defaultdict(set)
    for id in files.keys() - doubtful:
        for game in files[id].games:
            homes[game].add(titles[id])
    found: dict[str, str | None] = {}
    for id in doubtful:
        zines = {zine for game in files[id].games for zine in homes[game]}
        zine = zines.pop() if len(zines) == 1 else None
        if zine and _yields_to(chosen.get(id), zine):
            found[id] = zine
    return found


def _yields_to(read: Candidate | None, zine: str) -> bool:
    """Games do move, so a title that was clearly read must at least resemble the one that replaces it."""
    if not read or read.weight < CONVINCING:
        return True
    return fuzz.partial_ratio(title_key(zine), title_key(read.text)) >= 60
