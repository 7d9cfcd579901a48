"""Finds each power that stands beside a player's name, in any of the ways that editors pair them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from extract.parsing.vocabulary import Role, Vocabulary
from extract.records.names import (
    NAME,
    is_name,
    is_plain_word,
    is_sure_name,
    is_surname,
    name_at,
    names_in,
    tidy,
    whole_name,
)
from extract.records.places import country_named, is_place
from extract.records.words import word_list

_FULL = r"(?i:Austr[il1]a(?:[- /]Hungary)?|Eng[li1]and|France|Germany|[il1]ta[li1]y|Russ[il1]a|Turkey)\b"
_ADJECTIVES = {
    "austrian": "Austria",
    "english": "England",
    "french": "France",
    "german": "Germany",
    "italian": "Italy",
    "russian": "Russia",
    "turkish": "Turkey",
}
_ADJECTIVE = "(?i:{})".format("|".join(_ADJECTIVES))
_LABEL = r"(?:A[-/]H\b|(?:S[Tt]\. )?[A-Z][A-Za-z]{0,15}(?:[ -](?:of )?[A-Z][A-Za-z]{1,15}){0,2})"
_STANDARD = rf"(?:{_FULL}|A[-/]H\b|(?i:aus|eng|fra|ger|ita|rus|tur)\b|(?:Fr|It)(?=\.[:-])|[AEFGIRT]\b)"
_LEAD = re.compile(
    rf"(?<![\w'’-])(?P<labels>{_STANDARD}(?:(?:, |/| & ){_STANDARD}){{0,3}}|{_LABEL})"
    r"(?P<tie>\.? ?[:=]\s{0,30}|\.? {0,30}(?:--?|[–—])(?:(?<=[ -]-)\n(?=\w)|[ \t]{0,30})"
    r"| ?(?:\. ?){2,40}| {0,30}[\t|][ \t|]{0,30}| {2,40}| ?\()"
)
_BARE_LEAD = re.compile(
    rf"(?<![\w'’-])(?P<labels>{_FULL}|(?:Aus|Eng|Fra|Ger|Ita|Rus|Tur|AUS|ENG|FRA|GER|ITA|RUS|TUR)\b)"
    r"(?P<tie>[,;.]? |,\n|\n{1,2} {0,20})(?=[A-Z]|v[ao]n |de |\S{1,60}[@!])"
)
_INITIAL_LEAD = re.compile(
    r"(?m)^ {0,12}(?P<labels>[AEFGIRT])(?P<tie>[.)]? )(?=[A-Z][a-z]+ [\w. '-]{3,24}(?:[,(\t]|$))"
)
# A rank, or an e-mail address, between a power and its player.
_BEFORE_NAME = re.compile(
    r"(?:(?:Mrs?|Ms|Miss|Dr|Prof|Rev|Capt|(?:[12]d? ?)?Lt|(?:[SMT]/?)?Sgt|Cpl|Pvt|Pfc|Maj|Col|Cdr|Ens"
    r"|S[Pp]/?\d|A\dC)\b\.? )+"
    r"|\S{1,60}[@!][^\s/]{1,60}(?:/| {1,30}\(?)"
)
_INVERTED = re.compile(r"[A-Z][\w'’-]+, [A-Z][\w.]+(?= {0,3}(?:[;.)|\t\n(]|$)| {2})")
_WORD = re.compile(r"(?:\? )?((?:v[ao]n |de )?[A-Z][\w'’-]+)(?= {0,3}(?:[,;.)|\t\n(/]|$)| {2}| [A-Z]{1,3}:)")
_ORDERS = re.compile(
    r"[^\w]{0,40}(?:(?:[AF]|Army|Fleet)(?: ?\(| )[A-Z][A-Za-z]{2}|NMR|(?i:builds?|removes?|even|has"
    r"|no (?:orders|moves)|owns|home|retreats?)\b|\d{1,2}\s+\d{1,2}\s)"
)
_SUCCESSOR = re.compile(
    rf"(?i:\brepl(?:aced|\.)?|\btaken over|\bsucceeded)(?:[^;():]{{0,26}}?\s(?i:by)|\.?)\s+(?={NAME})"
    rf"|\bfrom [SFW] ?'?\d{{2,4}}[MRBA]?:? {{1,30}}|\bwhen\s(?={NAME}\stook\sover)"
    r"|\b(?:then|later|now)\s|-?> ?|→ ?"
    r"|\((?i:res|dro|nmr|quit|to |until |till )[^()]{0,24}\)[,;]?\s(?:then |and )?"
)
_STANDBY = re.compile(r"(?i:\b(?:stand-?by|s/b))(?: is)?:? ")
_PREDECESSOR = re.compile(r"(?:\b(?:replac(?:ing|es)|vice|taking over from|formerly|was)|\bex-?|\(for\b) ?")
_WHO = rf"(?P<name>{NAME})"
_POWER = rf"(?P<power>{_FULL})"
_SURNAME_FIRST = re.compile(
    rf"(?m)(?:^|(?<=[,;:] )|(?<=and ))(?P<name>[A-Z][\w'’-]{{2,24}}) \((?P<power>{_STANDARD})\)"
)
_AFTER_NAME = re.compile(
    r"(?:\s\((?P<bracketed>" + _LABEL + r")\)"
    r"|(?: \([^()\n]{1,60}\)|,? of [A-Z][\w ,.]{2,30}?,?|, (?:the|an?|who) [a-z ]{3,60},)?"
    r"\s(?:(?:will|is to|shall)\s)?(?:as|plays?"
    r"|(?:is\s)?playing|has(?:\sdrawn)?|gets?|got|takes?|draws?|drew|is|be|leads?|commands?"
    r"|(?:is\s)?in\scharge\sof|in|with|for)\s"
    rf"(?:(?P<spoken>{_FULL})|the\s(?P<forces>{_ADJECTIVE})(?:\s(?:forces|units|position)|s?(?=[,;.])))"
    r"|\s(?:plays|will play|as|is|has)\s(?P<variant>[A-Z][a-z]{3,15})(?=[,;.]| and )"
    rf"|(?:, | ?(?:--?|[–—:=]) ?| ?(?:\. ?){{2,40}}| |\n(?={_FULL}(?:,|\.(?! ?\.)| and)))(?P<listed>{_FULL})"
    r"(?= ?(?:[,;.\n\t(]|$| and| {2}))"
    rf"|[^\n]{{0,90}}?(?:[\t|]| {{2}}|\.{{3}}| --? ) {{0,3}}(?P<column>{_FULL})(?=[ .]{{0,3}}(?:[\t|\n]|$| {{2}})))"
)
_IN_SENTENCE = re.compile(
    rf"\b{_POWER}\s(?:(?:is|will\sbe|was)\s(?:(?:played|taken|run|led)\sby\s|in\sthe\shands\sof\s)?"
    rf"|(?:goes|went|falls|fell)\sto\s|to\s|by\s){_WHO}"
)
_TAKES = (
    r"(?:(?:will\s|(?:has\s)?(?:\w+ly\s)?(?:agreed|volunteered|offered)\sto\s|has\s|now\s|to\s)?"
    r"(?:takes?|taken|took|taking)\sover|replac(?:es|ed|ing)|will\sreplace"
    r"|(?:comes|steps)\sin|is\sthe\snew|now\splay(?:s|ing))"
)
_LEAVES = r"(?:resign(?:s|ed)|dropped(?:\sout)?|quits?|withdraw[sn])"
_ASIDE = r"(?:,|,[^\n]{0,80}?,|\s\([^()]{0,90}\),?)?"
_CHANGES = [
    (re.compile(pattern), standby)
    for pattern, standby in (
        (
            rf"{_WHO}{_ASIDE}\s(?:is\s)?{_TAKES}\s(?:(?:from\s|for\s)?(?P<old>{NAME})\s)?(?:as\s|in\s|for\s|the\s)?"
            rf"(?P<power>{_FULL}|{_ADJECTIVE}|(?<=as\s)[A-Z][a-z]{{3,15}})",
            False,
        ),
        (rf"\b{_POWER}\s(?:is|has\sbeen|will\sbe|was)\s(?:now\splayed|taken\sover)\sby\s{_WHO}", False),
        (rf"\b{_POWER}\s(?:now\s)?pass(?:es|ed)\sto\s{_WHO}", False),
        (
            rf"(?:\b{_LEAVES}\s(?:as\s|from\s)?|\b(?=[^.;]{{5,50}}\s{_LEAVES}))(?P<power>{_FULL}|{_ADJECTIVE})"
            rf"[^.;:]{{0,50}}?(?:[.;,]|\sand)\s{_WHO}{_ASIDE}\s{_TAKES}(?![^.;]{{0,30}}{_FULL})",
            False,
        ),
        (
            rf"\b(?P<power>{_FULL}|{_ADJECTIVE})[^.:]{{0,70}}?\s(?:(?:place|position)\s(?:\w+\s){{1,2}}taken(?:\sover)?"
            rf"|(?:is|be|been)\sreplaced)\sby\s{_WHO}",
            False,
        ),
        (rf"\b(?P<power>{_ADJECTIVE})\s(?:position|place|seat)\b[^.;]{{0,20}}?\s(?:goes|passes)\sto\s{_WHO}", False),
        (rf"\b[Nn]ew\s(?:player\sfor\s)?(?P<power>{_FULL}|{_ADJECTIVE})(?:\splayer)?(?:\sis|:)\s{_WHO}", False),
        (rf"\b[Ss]tand-?by\s(?:for|in)\s{_POWER}(?:\sis|\swill\sbe|:|\s-+)\s{_WHO}", True),
        (
            rf"{_WHO}{_ASIDE}\s(?:is\s(?:the\s)?|will\s|please\s|(?:is\sasked\s)?to\s)?"
            rf"(?:stand\s?-?by|(?:submit|send)\sstandby\s(?:orders|moves))\s(?:for|in|as)\s{_POWER}",
            True,
        ),
    )
]
_CHANGE_WORDS = re.compile(r"(?i)\b(?:over|taken|pass(?:es|ed)|replac|stand ?-?by|new|now|position|steps in|comes in)")
_RESPECTIVELY = re.compile(r"\brespectively\b|\bin (?:that|this|the same) order\b|\bin (?:the )?order(?=:? Aus)")
_USUAL_ORDER = re.compile(
    r"(?i)\bin (?:the usual|alphabetical|country) order(?: of (?:countr(?:y|ies)|powers?))?|\bAustria "
    r"(?:to|through) Turkey\b|\bAEFGIRT\b"
)


@dataclass(frozen=True, slots=True)
class Found:
    """A seat. It is `sure` if the name is surely a person's; a `change` is news of one seat, as against a full cast."""

    power: str
    name: str
    start: int
    end: int
    form: str
    standard: bool = True
    replacement: bool = False
    standby: bool = False
    change: bool = False

    @property
    def sure(self) -> bool:
        return is_sure_name(self.name)


def standard_power(label: str, words: Vocabulary) -> str | None:
    label = {"Fr": "France", "It": "Italy"}.get(label, label)
    slips = 0 if len(label) < 5 else 5
    return words.best(label, Role.SHORT_POWER, 0) or (
        words.best(label, Role.POWER, slips)
        if label.lower() not in ("prussia", "austrian", "russian", "german")
        else None
    )


def seats_in(text: str, words: Vocabulary) -> list[Found]:
    """In order of print. Where a name stands between two powers, the reading that seats more players wins."""
    readings = [list(_power_first(text, words)), list(_name_first(text, words))]
    for found in _IN_SENTENCE.finditer(text):
        if is_name(found["name"]):
            notes = re.split(r"[.;]|\n\n", text[found.end() : found.end() + 100])[0]
            readings[0] += _holders(_found(found, words, "sentence"), notes if "took over" in notes else "")
    chosen = [*_changes(text, words), *_respectively(text, words)]
    taken = {at for seat in chosen for at in range(seat.start, seat.end)}
    for cluster in _overlapping(
        sorted((seat for reading in readings for seat in reading), key=lambda seat: seat.start)
    ):
        forms = [seat.form == "name-first" for seat in cluster if not seat.replacement]
        name_first = sum(forms) * 2 > len(forms) or (sum(forms) * 2 == len(forms) and forms[0])
        chosen += [seat for seat in cluster if (seat.form == "name-first") == name_first and seat.start not in taken]
    return sorted(chosen, key=lambda seat: seat.start)


def _overlapping(seats: list[Found]) -> Iterator[list[Found]]:
    cluster: list[Found] = []
    end = 0
    for seat in seats:
        if cluster and seat.start >= end:
            yield cluster
            cluster = []
        cluster.append(seat)
        end = max(end, seat.end)
    if cluster:
        yield cluster


def _found(match: re.Match[str], words: Vocabulary, form: str, standby: bool = False) -> Found:
    power = _ADJECTIVES.get(match["power"].lower()) or standard_power(match["power"], words)
    change = form == "change"
    return Found(
        power or match["power"], tidy(match["name"]), *match.span(), form, bool(power), change, standby, change
    )


def _powers(labels: str, words: Vocabulary) -> tuple[list[str], bool]:
    """The powers that a label names, and whether they are the standard ones."""
    if power := standard_power(labels, words):
        return [power], True
    parts = re.split(r", |/| & ", labels)
    known = [power for part in parts if (power := standard_power(part, words))]
    if len(known) == len(parts):
        return known, True
    last = parts[-1]
    if (
        (power := standard_power(last.split()[-1], words))
        and len(last.split()[-1]) > 4
        and is_name(last.rpartition(" ")[0])
    ):
        return [power], True
    heading = all(is_plain_word(word) or word.lower() in word_list("not_titles") for word in last.split())
    return ([] if len(last) < 2 or (heading and not last.lower().startswith("united")) else [tidy(last)]), False


def _power_first(text: str, words: Vocabulary) -> Iterator[Found]:
    leads = {lead.end(): lead for form in (_INITIAL_LEAD, _BARE_LEAD) for lead in form.finditer(text)}
    at = 0
    while lead := _LEAD.search(text, at):
        leads[lead.end()] = lead
        at = lead.end()
    ordered = [leads[end] for end in sorted(leads)]
    seated = [(lead, *seat) for lead in ordered if (seat := _seated(text, lead, words))]
    for index, (lead, powers, standard, name, end) in enumerate(seated):
        limit = min(seated[index + 1][0].start() if index + 1 < len(seated) else len(text), end + 200)
        if _ORDERS.match(text, end):
            continue
        notes = re.split(r"\n[ \t]*\n|\d[A-Z]{1,3}[a-z]* \(", text[end:limit])[0]
        for power in powers:
            yield from _holders(
                Found(power, name, lead.start(), end, f"power{lead['tie'].strip()[:1]}", standard), notes
            )


def _seated(text: str, lead: re.Match[str], words: Vocabulary) -> tuple[list[str], bool, str, int] | None:
    """The powers of a label, and the name that follows it."""
    start = aside.end() if (aside := _BEFORE_NAME.match(text, lead.end())) else lead.end()
    line = text[start : start + 90]
    # A name ends where the next power's label begins, and at a line's end unless it is left unfinished there.
    line = re.split(rf"\s(?:{_FULL}|[A-Z]{{1,3}}:)", line)[0]
    first = line.partition("\n")[0]
    name = name_at(first) if not re.search(r" (?i:von|van|de)$", first.rstrip()) else None
    name = name or (None if "\t" in lead["tie"] or "\t" in line.partition("\n")[2][:30] else name_at(line))
    inverted, word = _INVERTED.match(line), _WORD.match(line)
    if name:
        player, size = tidy(name[0]), name.end()
    elif inverted and (turned := whole_name(inverted[0])) and is_sure_name(turned):
        player, size = turned, inverted.end()
    elif (
        word
        and is_surname(word[1])
        and (lead.re is _LEAD or lead["tie"] == " " or (lead["tie"][0] == "," and _in_series(text, lead)))
        and not words.exact(word[1].lower()).keys() - {Role.PROSE}
    ):
        player, size = tidy(word[1]), word.end()
    else:
        return None
    if lead.re is _INITIAL_LEAD and (not name or words.best(player.split()[0], Role.PLACE, 0)):
        return None
    powers, standard = _powers(lead["labels"], words)
    if not standard and not (
        name
        and (lead["tie"].strip() not in ("(", "-") or " -" in lead["tie"])
        and not is_sure_name(tidy(lead["labels"]))
    ):
        return None
    if not name and lead["tie"] == "-" and len(player) < 4:
        return None
    return (powers, standard, player, start + size) if powers else None


def _in_series(text: str, lead: re.Match[str]) -> bool:
    """Whether semicolons part the seats, as in `Austria, Lee; England, Vine`."""
    return text.endswith(("; ", ";\n"), 0, lead.start()) or bool(
        re.match(rf"[^;\n]{{3,30}};\s{_FULL}", text[lead.end() : lead.end() + 50])
    )


def _holders(seat: Found, notes: str) -> Iterator[Found]:
    """A seat's player, and those who are said after the name to have held it before or since."""
    earlier = [name for cue in _PREDECESSOR.finditer(notes[:30]) if (name := name_at(notes, cue.end()))]
    seat = replace(seat, change=True) if earlier and notes.startswith(", ") else seat
    for name in earlier:
        yield replace(seat, name=tidy(name[0]))
    yield replace(seat, replacement=bool(earlier) or bool(re.match(r" ?\((?i:replacement|repl\.?)\)", notes)))
    for cues, standby in ((_SUCCESSOR, False), (_STANDBY, True)):
        for cue in cues.finditer(notes):
            if (name := name_at(notes, cue.end())) and (
                cue[0].lower().startswith(("repl", "(", "from")) or is_sure_name(name[0])
            ):
                yield replace(seat, name=tidy(name[0]), replacement=True, standby=standby)
            elif " " not in seat.name and (word := _WORD.match(notes, cue.end())) and is_surname(word[1]):
                yield replace(seat, name=tidy(word[1]), replacement=True, standby=standby)
    if (slash := re.match(r" ?/ ?", notes)) and (name := name_at(notes, slash.end())):
        yield replace(seat, name=tidy(name[0]), replacement=True)


def _name_first(text: str, words: Vocabulary) -> Iterator[Found]:
    for found in _SURNAME_FIRST.finditer(text):
        if (
            is_surname(found["name"])
            and not standard_power(found["name"], words)
            and not _ORDERS.match(text, found.end())
        ):
            yield _found(found, words, "name-first")
    for name in names_in(text):
        tail = _AFTER_NAME.match(text, name.end())
        if not tail or _ORDERS.match(text, tail.end()) or is_place(name[0], cities=False):
            continue
        printed = tail[tail.lastgroup or 0]
        power = _ADJECTIVES[printed.lower()] if tail["forces"] else standard_power(printed, words)
        label = tail["bracketed"] or tail["variant"] or ""
        if power or (len(label) > 3 and (country_named(label) or not is_place(label))):
            powers = [power] if power else _powers(label, words)[0]
            player = tidy(name[0].rpartition("\n")[2] if is_name(name[0].rpartition("\n")[2].strip()) else name[0])
            yield from (Found(each, player, name.start(), tail.end(), "name-first", bool(power)) for each in powers)


def _changes(text: str, words: Vocabulary) -> Iterator[Found]:
    done = 0
    for cue in _CHANGE_WORDS.finditer(text):
        window = (max(done, cue.start() - 120), cue.end() + 120)
        for pattern, standby in _CHANGES:
            found = pattern.search(text, *window)
            names = list(names_in(found["name"])) if found else []
            if found and names and found.start() <= cue.start():
                seat = replace(_found(found, words, "change", standby), name=_asked(tidy(names[-1][0])))
                if (old := found.groupdict().get("old")) and is_name(old):
                    yield replace(seat, name=tidy(old), replacement=False)
                yield seat
                done = found.end()
                break


def _asked(name: str) -> str:
    """Without the verb of "Will Ann Lee stand by?"."""
    return rest if is_sure_name(rest := name.removeprefix("Will ")) else name


def _respectively(text: str, words: Vocabulary) -> Iterator[Found]:
    done = 0
    for cue in _RESPECTIVELY.finditer(text):
        start = max(done, cue.start() - 420)
        start += max(
            (end.end() for end in re.finditer(r"[a-z]{3}[.!?]\)?\s|\n\n", text[start : cue.start()])), default=0
        )
        done = cue.end() + len(re.split(r"[a-z]{2}\.|\n\n", text[cue.end() : cue.end() + 250])[0]) + 2
        sentence = text[start:done]
        powers = [standard_power(power, words) or "" for power in re.findall(rf"\b{_FULL}", sentence)]
        yield from _paired(powers, sentence, start, from_end=True)
    for cue in _USUAL_ORDER.finditer(text):
        yield from _paired(
            list(_ADJECTIVES.values()), text[cue.end() : cue.end() + 300].partition(".\n")[0], cue.end(), from_end=False
        )


def _paired(powers: list[str], text: str, start: int, from_end: bool) -> Iterator[Found]:
    names = list(names_in(text))
    if len(names) > len(powers):
        names = (
            [name for name in names if is_sure_name(name[0])]
            if sum(is_sure_name(n[0]) for n in names) >= len(powers)
            else names
        )
    if len(powers) > 1 and len(names) >= len(powers):
        for power, name in zip(powers, names[-len(powers) :] if from_end else names, strict=False):
            yield Found(power, tidy(name[0]), start + name.start(), start + name.end(), "respectively")
