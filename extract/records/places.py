"""Reads the town and country from an address."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from extract.contacts import BARE_STREET, EMAIL, HOUSE, PHONE, POSTCODE, POSTCODES, STREET, STREET_WORDS, ZIP
from extract.contacts import MASK as MASK
from extract.contacts import mask_contacts as mask_contacts
from extract.mastheads.titles import unaccented
from extract.records.words import table

_ADDRESS = re.compile(f"{STREET}|{POSTCODE}|{EMAIL}|{ZIP}|(?i:address above)")
_STARTS_ADDRESS = re.compile(rf"{STREET}|{HOUSE} [A-Z\d]|%|c/o\b|(?i:address above)|{EMAIL}")
_IS_ROAD = re.compile(rf"(?:\s(?:{STREET_WORDS})\.?(?: [NSEW]{{1,2}})?$)|^(?:Apt|Apartment|Flat|Room|Box|%|c/o|#)")
_CODES = re.compile(
    rf"{POSTCODE}|\b(?:[A-Z]{{1,2}}-)?\d{{3,5}}(?:[- ]\d{{2,4}})?\b|\b[A-Z]{{1,2}}\.?\d\w*(?: \w{{3}}\b)?| \d{{1,2}}$"
)


@dataclass(frozen=True, slots=True)
class Whereabouts:
    place: str | None = None
    country: str | None = None


def has_address(text: str) -> bool:
    return bool(_ADDRESS.search(text))


def starts_address(text: str) -> bool:
    return bool(_STARTS_ADDRESS.match(text))


@cache
def _places(kind: str) -> dict[str, str]:
    return {name.strip(): code for code, names in table()[kind].items() for name in names.split(",")}


def country_named(text: str) -> str | None:
    return _places("countries").get(_key(text))


def country_code(text: str) -> str | None:
    """The ISO code of a country that is given by its name or by that code."""
    return text.upper() if text.upper() in table()["countries"] else country_named(text)


@lru_cache(maxsize=4096)
def is_place(text: str, cities: bool = True) -> bool:
    """Whether a field is a country, a region or a large city, with or without a postcode."""
    key = _key(_CODES.sub("", text))
    return any(key in _places(kind) for kind in ("countries", "regions", "cities")[: 2 + cities])


def ends_in_a_place(text: str) -> bool:
    """Whether a field ends in a region or a city, with or without a postcode: `Erie PA 16501`."""
    return any(_ending(_CODES.sub("", text), kind) for kind in ("regions", "cities"))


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
    address = re.sub(r"\b([A-Z]{1,2}\d[A-Z\d]?)-(\d[A-Z][A-Z\d])\b", r"\1 \2", address[:240])
    printed = [
        field.strip()
        for field in re.split(r"[,;\n\t|()]| {2,}| [-/]+ |(?<=\d)\. |(?<=[a-z]{4})\. ", _hide_streets(address))
    ]
    printed = [field for field in printed if field][:9]
    fields = [" ".join(_CODES.sub(" ", field).split()).strip(" -") for field in printed]
    coded = next((country for country, code in POSTCODES.items() if re.search(code, address)), None)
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
        towns = fields[: max((at + 1 for at, field in enumerate(printed) if re.search(POSTCODE, field)), default=0)]
        towns = [fields[at] for at, *_ in found["cities"]] or towns
    town = next((town for town in reversed(towns) if _is_town(town)), None)
    return Whereabouts(town.strip(".") if town else None, country)


def _hide_streets(address: str) -> str:
    return re.sub(f"{EMAIL}|{PHONE}|{STREET}|{BARE_STREET}|^\\W*{HOUSE} [^,\n]*", ",", address)


def _is_town(field: str) -> bool:
    return (
        len(field) > 2
        and not re.fullmatch(r"(?:APO )?[A-Z]\.?[A-Z]\.?", field)
        and field[0].isupper()
        and len(field.split()) <= 4
        and not re.search(r"\d", field)
        and not (_IS_ROAD.search(field) and not re.search("Park|Hill|Heights|Green|View|Grove", field))
    )
