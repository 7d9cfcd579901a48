import re

import pytest

from dipzine import mask_contacts


def hidden(text):
    """The text with what is in braces masked, and the same without the braces."""
    masked = re.sub(r"{(.*?)}", lambda part: re.sub(r"\S", "•", part[1]), text, flags=re.DOTALL)
    return re.sub("[{}]", "", text), masked


@pytest.mark.parametrize(
    "text",
    [
        "Write to {ann.roe of mailbox.example.com}, or to {bo at example(dot)org}.",
        "Orders to {ann.roe of\nexample.co.uk} by Friday.",
        "Roe, Ann, {12 Quince St.}, Dayton, Ohio, {45402} ({555-0142}) (P,DW23)",
        "Ring {KL5-0142}, {212-KL5-0199} or {KLondike 5-0100} after six.",
        "Ring {(513) 555 0142} or {+49 (0)30 901820}.",
        "Ann Roe, {4417 Old\nLarkspur Drive}, Dayton",
        "Ann Roe, {31 Medlar Garth}, Otley {LS21 1AB}",
        "Russia\tAnn Roe {77 Medlar Ridge #1B Dayton}, OH {45402}",
        "Ann Roe, {Medlar Park #23}, Dayton, Ohio {45402}",
        "Ann Roe, {Quittener Strasse 14}, Bonn",
        "12. Jan 24 Walter Quennell, {R. R. #3}, {Box 324}, Dayton, Ohio {45402}",
        "13. Aug 8 Hilda Green, {Box 3}, Dayton, Ohio {45402}",
        "Dayton, OH {45402-0001} Ann Roe, General Delivery, Akron, OH {44301}",
    ],
)
def test_contacts_are_masked_and_names_are_not(text):
    plain, masked = hidden(text)
    assert mask_contacts(plain) == masked


@pytest.mark.parametrize(
    "text",
    [
        "The rules are online at example.org, and the maps at www.example.org/maps.",
        "He reigned 1432-1466, and issues 100-1000 are lost.",
        "July 15-17 Denver, Colorado, CO",
        "Russia: 4 centres, A Mos-StP. Austria 5 Bud, Tri, Vie, Ser, Gre.",
        "Sent at 14:05 +0100.",
    ],
)
def test_what_only_looks_like_a_contact_is_kept(text):
    assert mask_contacts(text) == text
