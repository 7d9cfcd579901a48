"""Finds and hides street addresses, postcodes, telephone numbers and e-mail addresses."""

import re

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
_CONTACT = re.compile(f"{EMAIL}|{PHONE}|{STREET}|{BARE_STREET}|{POSTCODE}|{ZIP}")
MASK = "•"


def mask_contacts(text: str) -> str:
    """The text, at the same length, with street addresses, postcodes, telephone numbers and e-mail addresses hidden."""
    return _CONTACT.sub(lambda found: re.sub(r"\S", MASK, found[0]), text)
