"""Reads the town and country from an address, and hides the rest."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from extract.mastheads.titles import unaccented
from extract.records.words import table

_STREET_WORDS = (
    "Street|St|Road|Rd|Avenue|Ave|Av|Drive|Dr|Lane|Ln|Boulevard|Blvd|Court|Ct|Place|Pl|Crescent|Cres|Close|Way|Terrace|Terr"
    "|Gardens|Gdns|Grove|Square|Sq|Highway|Hwy|Expressway|Parkway|Pkwy|Circle|Cir|Trail|Plaza|Row|Walk|Mews|Hill|Park|Hall"
    "|Heights|Green|Rise|View|Broadway|Parade|Cottages|Buildings|House"
)
_HOUSE = r"(?<![\w$£#./-])\d{1,5}(?:[-/]\d{1,4})?[A-Za-z]?,?"
_ROAD_NAME = r"(?:[A-Z][\w'’.-]{0,20}|\d{1,3}(?:st|nd|rd|th))"
_STREET = (
    rf"{_HOUSE}(?:[ -]{_ROAD_NAME}){{1,4}}?\s(?:{_STREET_WORDS}|{_STREET_WORDS.upper()})\b(?:\.? [NSEW]{{1,2}}\b)?"
    r"|\b(?:P\.? ?O\.? ?)?(?:Box|BOX|Postfach|Postbus|P\.O\.B\.) ?#?\d{1,6}[A-Z]?\b"
    r"|\bR\.? ?R\.? ?#? ?\d{1,2}\b"
    r"|\b(?:Apt|Apartment|Flat|Room|Rm)\.? ?#? ?[A-Z]?-?\d[\w-]{0,4}"
    r"|\b[A-Z][\w-]{1,24}(?:strasse|straße|str\.|straat|weg|gatan|vägen|vej|laan|gasse) \d{1,4}\w?"
    rf"|(?:{_HOUSE} (?:[Rr]ue|[Aa]venue|[Bb]oulevard)|\b(?:Rue|Via|Calle|Avenue|Ave\. de))"
    r"(?: (?:de|du|la|des|di)\b| [A-ZÉ][\w'’-]+){1,4}(?:,? \d{1,4}(?:/\w)?\b|(?=,))"
)
# A house and a road with no word such as "Street", known by the town and postcode that follow.
_BARE_STREET = (
    rf"{_HOUSE}(?:[ -]{_ROAD_NAME}){{1,4}}(?=[,.]\s{{1,8}}(?:[A-Z#][\w.# -]{{1,24}},\s{{1,8}}){{1,3}}"
    r"(?:[A-Z][A-Za-z. ]{1,20})?,? ?(?:\d{5}\b|[A-Z]{1,2}\d\w? \d[A-Z]\w\b))"
)
_POSTCODES = {
    "GB": r"\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b",
    "CA": r"\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b",
}
_POSTCODE = "|".join(_POSTCODES.values())
_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}(?:@| ?[\[(]at[\])] ?)[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}"
_PHONE = (
    r"(?<![\w/-])(?:\(\d{3}\) ?|(?:1-)?\d{3}[-/. ])\d{3}[-.]\d{4}\b"
    r"|(?<![\w/.-])(?:\+\d{1,3}[ -]?(?:\(0\))?\d{1,4}|\(?0\d{1,4}\)?)[ -](?:\d{3,4}[ -]\d{3,4}|\d{5,8})\b"
    r"|\b(?i:tel|phone|telephone)\b[.:]{0,2} ?(?:[A-Z][a-z]+ )?[(+]?\d[\d ()-]{3,14}\d"
)
_ZIP = r"(?:(?<=[A-Za-z][.,] )|(?<=[A-Za-z] )|(?<=\., ))\d{5}(?:-\d{4})?(?![\w-])"
_CONTACT = re.compile(f"{_EMAIL}|{_PHONE}|{_STREET}|{_BARE_STREET}|{_POSTCODE}|{_ZIP}")
_ADDRESS = re.compile(f"{_STREET}|{_POSTCODE}|{_EMAIL}|{_ZIP}|(?i:address above)")
_STARTS_ADDRESS = re.compile(rf"{_STREET}|{_HOUSE} [A-Z\d]|%|c/o\b|(?i:address above)|{_EMAIL}")
_IS_ROAD = re.compile(rf"(?:\s(?:{_STREET_WORDS})\.?(?: [NSEW]{{1,2}})?$)|^(?:Apt|Apartment|Flat|Room|Box|%|c/o|#)")
_CODES = re.compile(
    rf"{_POSTCODE}|\b(?:[A-Z]{{1,2}}-)?\d{{3,5}}(?:[- ]\d{{2,4}})?\b|\b[A-Z]{{1,2}}\.?\d\w*(?: \w{{3}}\b)?| \d{{1,2}}$"
)
MASK = "•"


@dataclass(frozen=True, slots=True)
class Whereabouts:
    place: str | None = None
    country: str | None = None


def mask_contacts(text: str) -> str:
    """The text, at the same length, with street addresses, postcodes, telephone numbers and e-mail addresses hidden."""
    return _CONTACT.sub(lambda found: re.sub(r"\S", MASK, found[0]), text)


def has_address(text: str) -> bool:
    return bool(_ADDRESS.search(text))


def starts_address(text: str) -> bool:
    return bool(_STARTS_ADDRESS.match(text))


@cache
def _places(kind: str) -> dict[str, str]:
    return {name.strip(): code for code, names in table()[kind].items() for name in names.split(",")}


def country_named(text: str) -> str | None:
    return _places("countries").get(_key(text))


@lru_cache(maxsize=4096)
def is_place(text: str, cities: bool = True) -> bool:
    """Whether a field is a country, a region or a large city, with or without a postcode."""
    key = _key(_CODES.sub("", text))
    return any(key in _places(kind) for kind in ("countries", "regions", "cities")[: 2 + cities])


def _key(text: str) -> str:
    return " ".join(re.sub(r"[^a-z ]", "", unaccented(text)).split())


def _ending(field: str, kind: str) -> tuple[str, str] | None:
    """The country of the place with which a field ends, and the words before that place."""
    words = field.split()
    for size in (3, 2, 1):
        tail = " ".join(words[-size:])
        key = _key(tail)
        # "In" and "Or" are states only when they are written as abbreviations.
        if (
            len(words) >= size
            and key in _places(kind)
            and tail[0].isupper()
            and (len(key) > 2 or tail.isupper() or "." in tail or len(words) == 1)
        ):
            return _places(kind)[key], " ".join(words[:-size])
    return None


def whereabouts(address: str) -> Whereabouts:
    """The town and country of the address with which a text starts."""
    address = address[:240]
    printed = [
        field.strip()
        for field in re.split(r"[,;\n\t|()]| {2,}| [-/]+ |(?<=\d)\. |(?<=[a-z]{4})\. ", _hide_streets(address))
    ]
    printed = [field for field in printed if field][:9]
    fields = [" ".join(_CODES.sub(" ", field).split()).strip(" -") for field in printed]
    coded = next((country for country, code in _POSTCODES.items() if re.search(code, address)), None)
    found = {
        kind: [(at, *end) for at, field in enumerate(fields) if (end := _ending(field, kind))]
        for kind in ("regions", "countries", "cities")
    }
    # New Mexico and New South Wales end in a country's name.
    found["countries"] = [hit for hit in found["countries"] if not re.search(r"\bNew(?: South)?$", hit[2])]
    zipped = [hit for hit in found["regions"] if re.search(r"\b\d{5}\b", " ".join(printed[hit[0] : hit[0] + 2]))]
    country = coded or next(
        (hits[-1][1] for hits in (found["countries"][:1], zipped, found["regions"], found["cities"]) if hits), None
    )
    # A ZIP code after a state that OCR has spoilt.
    country = country or ("US" if re.search(r", [A-Z][A-Za-z1]\.? \d{5}\b", address) else None)
    if country == "US" and not found["countries"] and re.search(r"\bWA,? 6\d{3}\b", address):
        country = "AU"
    ends = [hit for hit in found["regions"] if hit[1] == country][-1:] + found["countries"][:1]
    if ends:
        at, _, before = min(ends)
        towns = [*fields[:at], before if _key(before) not in ("west", "north", "south", "east", "") else ""]
    else:
        towns = fields[: max((at + 1 for at, field in enumerate(printed) if re.search(_POSTCODE, field)), default=0)]
        towns = [fields[at] for at, *_ in found["cities"]] or towns
    town = next((town for town in reversed(towns) if _is_town(town)), None)
    return Whereabouts(town.strip(".") if town else None, country)


def _hide_streets(address: str) -> str:
    return re.sub(f"{_EMAIL}|{_PHONE}|{_STREET}|{_BARE_STREET}|^\\W*{_HOUSE} [^,\n]*", ",", address)


def _is_town(field: str) -> bool:
    return (
        len(field) > 2
        and not re.fullmatch(r"(?:APO )?[A-Z]\.?[A-Z]\.?", field)
        and field[0].isupper()
        and len(field.split()) <= 4
        and not re.search(r"\d", field)
        and not (_IS_ROAD.search(field) and not re.search("Park|Hill|Heights|Green|View|Grove", field))
    )
