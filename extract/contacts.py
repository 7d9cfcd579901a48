"""Finds and hides street addresses, postcodes, telephone numbers and e-mail addresses."""

import re
from collections.abc import Iterator

STREET_WORDS = (
    "Street|St|Road|Rd|Avenue|Ave|Av|Drive|Dr|Lane|Ln|Boulevard|Blvd|Court|Ct|Place|Pl|Crescent|Cres|Close|Way|Terrace|Terr"
    "|Gardens|Gdns|Grove|Square|Sq|Highway|Hwy|Expressway|Parkway|Pkwy|Circle|Cir|Trail|Plaza|Row|Walk|Mews|Hill|Park|Hall"
    "|Heights|Green|Rise|View|Broadway|Parade|Cottages|Buildings|House"
)
HOUSE = r"(?<![\w$£#./-])\d{1,5}(?:[-/]\d{1,4})?[A-Za-z]?,?"
_ROAD_NAME = r"(?:[A-Z][\w'’.-]{0,20}|\d{1,3}(?:st|nd|rd|th))"
STREET = (
    rf"{HOUSE}(?:[ -]{_ROAD_NAME}){{1,4}}?\s(?:{STREET_WORDS}|{STREET_WORDS.upper()})\b(?:\.? [NSEW]{{1,2}}\b)?"
    r"|\b(?:P\.? ?O\.? ?)?(?:Box|BOX|Postfach|Postbus|P\.O\.B\.) ?#?\d{1,6}[A-Z]?\b"
    r"|\bR\.? ?R\.? ?#? ?\d{1,2}\b"
    r"|\b(?:Apt|Apartment|Flat|Room|Rm)\.? ?#? ?[A-Z]?-?\d[\w-]{0,4}"
    r"|\b[A-Z][\w-]{1,24}(?:strasse|straße|str\.|straat|weg|gatan|vägen|vej|laan|gasse) \d{1,4}\w?"
    rf"|(?:{HOUSE} (?:[Rr]ue|[Aa]venue|[Bb]oulevard)|\b(?:Rue|Via|Calle|Avenue|Ave\. de))"
    r"(?: (?:de|du|la|des|di)\b| [A-ZÉ][\w'’-]+){1,4}(?:,? \d{1,4}(?:/\w)?\b|(?=,))"
)
# A house and a road with no word such as "Street", known by the town and postcode that follow.
BARE_STREET = (
    rf"{HOUSE}(?:[ -]{_ROAD_NAME}){{1,4}}(?=[,.]\s{{1,8}}(?:[A-Z#][\w.# -]{{1,24}},\s{{1,8}}){{1,3}}"
    r"(?:[A-Z][A-Za-z. ]{1,20})?,? ?(?:\d{5}\b|[A-Z]{1,2}\d\w? \d[A-Z]\w\b))"
)
POSTCODES = {
    "GB": r"\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b",
    "CA": r"\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b",
}
POSTCODE = "|".join(POSTCODES.values())
EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}(?:@| ?[\[(]at[\])] ?)[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}"
PHONE = (
    r"(?<![\w/-])(?:\(\d{3}\) ?|(?:1-)?\d{3}[-/. ])\d{3}[-.]\d{4}\b"
    r"|(?<![\w/.-])(?:\+\d{1,3}[ -]?(?:\(0\))?\d{1,4}|\(?0\d{1,4}\)?)[ -](?:\d{3,4}[ -]\d{3,4}|\d{5,8})\b"
    r"|\b(?i:tel|phone|telephone)\b[.:]{0,2} ?(?:[A-Z][a-z]+ )?[(+]?\d[\d ()-]{3,14}\d"
)
ZIP = r"(?:(?<=[A-Za-z][.,] )|(?<=[A-Za-z] )|(?<=\., ))\d{5}(?:-\d{4})?(?![\w-])"
MASK = "•"

# The mask goes further than the patterns above, from which records are read: a slip here only hides a word.
_DOMAIN = r"(?:[A-Za-z0-9][\w-]{0,62}(?:\.| dot | DOT | ?[\[(]dot[\])] ?)){1,5}"
_TOP_DOMAIN = r"(?i:com|org|net|edu|gov|mil|info|biz|uk|ca|au|nz|de|fr|nl|se|no|dk|fi|it|ch|be|ie|za|jp|us)\b"
_SPELT_EMAIL = (
    rf"(?<![\w.+/-])(?P<user>[\w.+%-]{{1,64}}(?: dot \w{{1,30}})?)"
    rf"(?P<sign>\s{{1,3}}(?:of|OF|at|AT|[\"“<{{*_-](?i:at|of)[\"”>}}*_-])\s{{1,9}}|\s{{0,2}}[@＠]\s{{0,2}})"
    rf"(?!www\.){_DOMAIN}{_TOP_DOMAIN}(?:\.[a-z]{{2}}\b)?(?!/|\.\w)"
)
_AREA = r"(?:(?:\+?1[-. ])?(?:\(\d{3}\)[- ]{0,2}\n?|\d{3}[-/. ]\n?))"
_TELEPHONES = (
    rf"(?<![\w/$£.-]){_AREA}(?:\d{{3}}|[A-Z]{{2}}[- ]?\d)[-. ]\n?\d{{4}}(?![\w-])",
    # With no area code. An exchange once had a name, as in SA7-8202 or BUtterfield 8-1234.
    r"(?<![\w/$£#.-])(?:[2-9]\d\d|[A-Z]{2}[a-z]{0,9}[- ]?\d)-\d{4}(?![\w-])(?<!000)",
    r"(?<![\w/-])\+\d{1,3}(?:[ .-]?\(?\d{1,5}\)?){2,5}(?<=[\d ()-]{8})\b",
    r"(?<![\w/.-])\(0\d{1,4}\)[ -]?\d{3,4}[ -]?\d{2,4}\b",
    r"\b(?i:tel|phone|telephone|fax|ph|mobile|cell)\b[.:#]{0,2} ?(?:(?i:no|number)\b[.:]? (?:is )?)?(?:[A-Z][a-z]+ )?"
    r"[(+]?\d[\d ()/.-]{3,16}\d",
)
_SURE_STREET_WORDS = (
    "Street|St|Sts|Road|Rd|Avenue|Ave|Drive|Dr|Lane|Ln|Boulevard|Blvd|Crescent|Cres|Terrace|Highway|Hwy|Parkway|Pkwy|Pky"
    "|Turnpike|Tpke|Ct|Pl|Cir|Trl|Ter|Gdns"
)
_NUMBER = rf"(?=[\dA-Z])(?:{HOUSE}|(?<![\w.])(?:\d{{1,4}}-[A-Z]|[A-Z]-\d{{2,4}}),?|(?<![\w.])\d{{1,4}}(?:½| 1/2))"
_NAME = rf"(?:{_ROAD_NAME}|[ÀÉÖÜ][\w-]{{1,20}}|de|del|la|van|von)"
_GAP = r"(?:[ -]|[ ]{0,3}\n[ ]{0,12})"
_UNIT = r"(?:,? ?(?:# ?|(?:Apt|Apartment|Suite|Ste|Unit|No)\b\.? ?#? ?)[A-Z]?-?\d{0,5}-?[A-Z]?\b)?"
_ROADS = (
    rf"{_NUMBER}(?:(?:[ -]{_NAME}){{1,5}}?|(?<!\d{{5}})(?:{_GAP}{_NAME}){{1,2}}?){_GAP}"
    rf"(?:{_SURE_STREET_WORDS}|{_SURE_STREET_WORDS.upper()})\b(?!\.? Pete)"
    rf"(?:\.?,? (?:[NS]\.?[EW]|[NSEW]|North|South|East|West)\b)?\.?{_UNIT}",
    r"\b(?:Apt|Apartment|Suite|Rm)\b\.? ?#? ?(?:[A-Z]?-?\d[\w-]{0,4}|[A-Z]\b)",
    r"\b(?:(?:Rt|Rte|Route)\b\.? ?#? ?\d{1,3}(?=,)|(?:RFD|R\.F\.D|PSC|PMB|POB)\b\.? ?#? ?\d{1,6}\b)",
    r"\b[A-ZÄÖÜ][\w-]{1,24} (?:Stra(?:ss|ß)e|Str\.|Weg|Allee|Platz|Gade|Vej) \d{1,4}\w?",
    r"\b[A-ZÄÖÜ][\w-]{1,24}(?:allee|platz|plein|gracht|singel|dijk|veien|gata|gade|katu|väg) \d{1,4}\w?",
)
# A house and a road with no word such as "Street", known by the town and the postcode or state that follow.
_BREAK = r"(?:[,.]\s{0,12}|\s{0,3}\n\s{0,12})"
_TOWN = r"(?:[A-Z#%][\w.#'’ -]{1,28}(?:,\s{0,12}|\s{0,3}\n\s{0,12}))"
_CODED = rf"(?:[A-Z][A-Za-z.]{{0,14}},?\s{{1,3}}){{1,4}}(?:\d{{5}}(?![\w,]\d)|{POSTCODE})"
_TOWN_AND_CODE = rf"[A-Z][A-Za-z. ]{{2,24}}\s(?:{POSTCODE}|[A-Z]{{2}}\s{{1,3}}\d{{5}}\b)"
_REGION = r"(?<=, )(?:[A-Z]{2}|N\.[YJ]\.|Cal(?:if)?\.|Ont\.|Ontario|NSW|Canada|Australia)(?=[.;)]|\s*$|,? \d{4}\b)"
_BARE = rf"{_NUMBER}(?=[ -][^,\n]{{0,12}}(?:[A-Za-z]{{3}}|\d[a-z]{{2}}))(?:[ -]{_NAME}){{1,4}}{_UNIT}"
_DAYS_OR_YEAR = r"\d\d?-\d\d?\b|(?:19|20)\d\d\b"
_BARE_ROADS = (
    rf"{_BARE}(?={_BREAK}(?:{_TOWN}{{1,4}}{_CODED}|{_TOWN_AND_CODE}))",
    rf"(?<=, )(?:[A-Z][a-z]{{1,20}} ){{1,3}}#\d{{1,4}}(?=, {_TOWN}{_CODED})",
    rf"(?!{_DAYS_OR_YEAR}){_BARE}(?={_BREAK}{_TOWN}{{1,3}}{_REGION})",
    # With no comma to part the road from the town, both are masked.
    rf"{_NUMBER}(?: {{1,2}}(?:{_NAME}|#\w{{1,4}})){{2,6}}(?=,? [A-Z]{{2}},? {{1,3}}\d{{5}}\b)",
)

_SURE = [re.compile(form) for form in (EMAIL, PHONE, *_TELEPHONES, *_ROADS, POSTCODE, ZIP)]
_DOUBTFUL_ROADS = [re.compile(form, re.MULTILINE) for form in (STREET, BARE_STREET, *_BARE_ROADS)]
_SPELT = re.compile(_SPELT_EMAIL)
# What stands before a number that is a day, an issue or a box, and so no house.
_NOT_A_HOUSE = re.compile(
    r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|january|february|march|april|june|july|august"
    r"|september|october|november|december|issue|page|box|pob|spring|fall|winter)\.? {1,2}$"
)
# These name a web site, as in "online at example.org".
_NOT_A_USER = re.compile(
    r"(?i)(?:web)?(?:site|page)|online|available|found|posted|hosted|look|it|them|is|are|up|out|on"
)


def mask_contacts(text: str) -> str:
    """The text, at the same length, with street addresses, postcodes, telephone numbers and e-mail addresses hidden."""
    pieces, done = [], 0
    for start, end in sorted(_contacts(text)):
        if end > done:
            pieces += [text[done:start], re.sub(r"\S", MASK, text[max(start, done) : end])]
            done = end
    return "".join([*pieces, text[done:]])


def _contacts(text: str) -> Iterator[tuple[int, int]]:
    for pattern in _SURE:
        yield from (found.span() for found in pattern.finditer(text))
    for pattern in _DOUBTFUL_ROADS:
        for found in pattern.finditer(text):
            is_counted = found[0][0].isdigit() and _NOT_A_HOUSE.search(text, max(0, found.start() - 12), found.start())
            if not is_counted and not re.match(r"\d{5}-\d{4}", found[0]):
                yield found.span()
    for found in _SPELT.finditer(text):
        if "@" in found["sign"] or not _NOT_A_USER.fullmatch(found["user"]):
            yield found.span()
