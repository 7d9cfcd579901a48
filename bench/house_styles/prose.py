"""Everything in an issue that is not a report: invented people, mastheads, chat and press."""

from calendar import month_name
from random import Random

from adjudicator.board import BOARD, Power
from adjudicator.orders import Move
from bench.house_styles.charts import wrap
from bench.house_styles.notation import order_text
from bench.house_styles.players import ways
from bench.house_styles.records import Entry, Report
from bench.house_styles.styles import Style

_GIVEN = (
    "Alan",
    "Beth",
    "Colin",
    "Doug",
    "Edna",
    "Frank",
    "Gwen",
    "Hugh",
    "Ian",
    "Joan",
    "Keith",
    "Len",
    "Pete",
    "Ruth",
)
_STEMS = ("Ask", "Brack", "Cop", "Dray", "Farn", "Gant", "Hask", "Ives", "Lam", "Mab", "Orm", "Pell", "Scar", "Tid")
_ENDINGS = ("by", "cott", "dale", "er", "ham", "ley", "man", "nell", "son", "ton", "well")
_MASTHEADS = (
    "{TITLE}{gap}No. {number}     {month} {year}",
    "{title} #{number}\n{day} {month} {year}",
    "* * * {TITLE} * * *\n\nIssue {number}{gap}{month} {day}, {year}",
    "{TITLE} {number}\n{month} {year}",
)
_CHAT = (
    "Late again. The duplicator ate two stencils and the cat sat on a third.",
    "Subscriptions go up with the postage next time, so renew while it is cheap.",
    "{person} asks whether {order} can be cut or supported by a unit that is itself attacked. Read the book, friend.",
    "{person} writes that in a face-to-face game last month he tried {order} and {other}, and lost both units.",
    "Please write your orders out plainly. {order} is fine; an arrow on a beer mat is not.",
    "Thanks to {person} for the stamps. The waiting list needs three more, and standbys are always welcome.",
)
_PRESS = (
    "{city}: The general staff wishes it known that {order} was a typing error by a clerk, since shot.",
    "{city} to {abroad}: You promised me {order}. I have it in writing.",
    "{city}-{abroad}: Try {order} and {other} next time, and see what it gets you.",
    "{city}: All is calm. The noise on the frontier is a brass band.",
    "{city} (Govt): We seek no territory, only somewhere to put the army.",
)
_SLIPS = {"M": "W", "e": "c", "B": "E", "u": "n", "l": "1", "o": "e", "i": "l", "S": "5", "r": "n", ",": "."}


def person(rng: Random) -> str:
    return f"{rng.choice(_GIVEN)} {rng.choice(_STEMS)}{rng.choice(_ENDINGS)}"


def players(rng: Random) -> dict[Power, str]:
    """Seven people with different surnames."""
    stems = zip(Power, rng.sample(_STEMS, len(Power)), strict=True)
    return {power: f"{rng.choice(_GIVEN)} {stem}{rng.choice(_ENDINGS)}" for power, stem in stems}


def masthead(style: Style, editor: str, number: int, month: int, year: int) -> str:
    template = _MASTHEADS[len(style.title) % len(_MASTHEADS)]
    dated = {"day": 1 + number * 7 % 27, "month": month_name[month], "year": year}
    top = template.format(title=style.title, TITLE=style.title.upper(), gap=" " * 20, number=number, **dated)
    return f"{top}\n\n" + wrap(style, f"A journal of postal Diplomacy, edited and published by {editor}.")


def chat(style: Style, report: Report, rng: Random) -> str:
    return _paragraphs(style, rng.sample(_CHAT, 2), report, rng)


def press(style: Style, report: Report, rng: Random) -> str:
    return "Press:\n" + _paragraphs(style, rng.sample(_PRESS, rng.randint(1, 3)), report, rng)


def _paragraphs(style: Style, templates: list[str], report: Report, rng: Random) -> str:
    """Prose that quotes orders which the units on the board could have had."""
    cities = [province.name for province in BOARD.provinces.values() if province.home]
    paragraphs = []
    for template in templates:
        moves = [Move(entry.unit, rng.choice(ways(entry.unit))) for entry in rng.sample(report.entries, 2)]
        order, other = (order_text(style, Entry(move, arrives=move.destination), {}).rstrip(".") for move in moves)
        city, abroad = rng.sample(cities, 2)
        paragraphs.append(
            wrap(style, template.format(order=order, other=other, city=city, abroad=abroad, person=person(rng)))
        )
    return "\n".join(paragraphs)


def misread(text: str, rng: Random) -> str:
    """The text with the slips of a fairly good OCR engine. Underline tags come from pixels, and are spared."""
    return "".join(
        _SLIPS[char] if char in _SLIPS and after != ">" and rng.random() < 0.01 else char
        for char, after in zip(text, text[1:] + " ", strict=True)
    )
