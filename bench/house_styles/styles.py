"""The house styles. Each is one GM's habits, and has a zine named after it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from adjudicator.outcomes import Reason
from bench.house_styles import spellings


class Case(Enum):
    AS_SPELT = auto()
    CAPITALS_SUCCEED = auto()
    CAPITALS_END = auto()
    """Capitals mark where the unit ends."""


class Layout(Enum):
    HANGING = auto()
    """The orders follow the power, and run on under an indent."""
    MARGIN = auto()
    """The power is in the margin, and its player under it."""
    BELOW = auto()
    COLUMN = auto()
    """One order a line, under the power."""
    PREFIXED = auto()
    """One order a line, each after its power."""
    RUN_IN = auto()
    """The whole report is one paragraph."""


class Retreats(Enum):
    BESIDE = auto()
    BELOW = auto()
    NEXT_ISSUE = auto()
    """Retreats and adjustments are seasons of their own."""


class Chart(Enum):
    BESIDE = auto()
    """After each power's orders."""
    TABLE = auto()
    GAINS = auto()
    HOME = auto()
    """The word "Home" stands for a power's own centres."""
    JUDGE = auto()


@dataclass(frozen=True)
class Style:
    title: str
    year: int
    places: spellings.Spellings = field(repr=False)
    unit: str = "{kind} {place}"
    """A template that may also use ``word`` (Army) and ``number``."""
    aided: str | None = None
    """The template for a supported or convoyed unit, if it differs."""
    coast: str = "{place}({coast})"
    """May also use ``COAST`` (NC) and ``side`` (north)."""
    landfall: str | None = None
    """The template for a coast outside a unit's brackets, if it differs."""
    to: str = "-"
    hold: str = "H"
    support: str = "S "
    convoy: str = "C "
    foreign: str = "{ADJECTIVE} "
    """Goes before another power's unit; may also use ``adjective``."""
    mutual: bool = False
    failed: str = "{}"
    struck: str | None = None
    """The template for an order to a unit that is not there."""
    ousted: str = "{}"
    """The template for the province of a dislodged unit."""
    moves_only: bool = False
    """Only moves are marked as failed."""
    case: Case = Case.AS_SPELT
    notes: Mapping[Reason, str] = field(default_factory=dict)
    dislodged: str = ""
    """Follows the order; may use ``options``."""
    retreated: str = " (ret-{})"
    disbanded: str = " (ret-OTB)"
    annihilated: str = " (annihilated)"
    retreats: Retreats = Retreats.BELOW
    chart: Chart = Chart.TABLE
    waived: str = ""
    """Said of a build that was not taken."""
    layout: Layout = Layout.HANGING
    power: str = "{POWER} ({player}):"
    """May also use ``power`` and ``surname``."""
    separator: str = ", "
    stop: str = "."
    nmr: str = "NMR!"
    british: bool = False
    heading: str = "{id}   {season} {year}"
    """May also use ``short`` (76ED), ``name``, ``SEASON`` and ``yy``."""
    legend: str = ""
    width: int = 76
    guest: str | None = None
    """The style of a second GM, who runs the zine's last game."""

    @property
    def name(self) -> str:
        return self.title.lower().replace(" ", "-")

    @property
    def marks_survive(self) -> bool:
        return self.failed != "{}" or self.case is not Case.AS_SPELT


_SHORT_NOTES = {Reason.VOID: " (nso)", Reason.IMPOSSIBLE: " (imp)", Reason.NO_SUCH_UNIT: " (NSU)"}
_LONG_NOTES = {
    Reason.VOID: " (No such order)",
    Reason.IMPOSSIBLE: " (impossible)",
    Reason.NO_SUCH_UNIT: " (no such unit)",
}
_JUDGE_NOTES = {
    Reason.VOID: "  (*void*)",
    Reason.IMPOSSIBLE: "  (*void*)",
    Reason.CUT: "  (*cut*)",
    Reason.NO_CONVOY: "  (*no convoy*)",
}

# fmt: off
_STYLES = (
    Style(
        "Underline Courier", 1977, spellings.AMERICAN, failed="<u>{}</u>", notes=_SHORT_NOTES,
        retreats=Retreats.BESIDE, chart=Chart.BESIDE, layout=Layout.MARGIN, power="{POWER}:",
        legend="Underlined moves do not succeed.",
    ),
    Style(
        "Plain Word Post", 2024, spellings.BRITISH, unit="{kind}({place})", coast="{place}) {coast}", to=" - ",
        landfall="{place} {coast}", waived="(No build ordered). ",
        hold="Stands", support="s ", convoy="c ", foreign="", failed="{} (FAILED)", moves_only=True,
        notes={Reason.VOID: " (MISORDER)"}, retreats=Retreats.BESIDE, retreated=" (DISLODGED TO {})",
        disbanded=" (DISLODGED - DISBANDED)", annihilated=" (DISLODGED - DESTROYED)", chart=Chart.GAINS,
        layout=Layout.BELOW, power="{POWER} ({player})", separator="; ", stop="", british=True,
        heading="“{name}” ({short}) {season} {year}", width=90,
    ),
    Style(
        "Faded Ribbon", 1968, spellings.EARLY_BRITISH, unit="{kind}({place})", coast="{place}-{COAST}", hold="stands",
        landfall="{place}({COAST})",
        foreign="{adjective} ", power="{power} ({surname});", separator=". ", nmr="No orders received.", british=True,
        heading="{id}.\n\n{season} {year}.\n\nThe moves:", width=64,
        legend="Notation:- S=supports, C=convoys. Underlined moves fail.",
    ),
    Style(
        "Prairie Paragraph", 1979, spellings.CANADIAN, failed="<u>{}</u>", notes=_LONG_NOTES,
        dislodged=" (dislodged, ret-{options}, OTB)", retreats=Retreats.NEXT_ISSUE, chart=Chart.HOME,
        layout=Layout.RUN_IN, power="{power} ({player}):", separator="; ", nmr="NMR:", heading="{id} {season} {year}.",
    ),
    Style(
        "Capital Terminus", 1989, spellings.EMAIL, coast="{place}/{coast}", support="s ", convoy="c ", hold="h",
        foreign="", case=Case.CAPITALS_END, moves_only=True, layout=Layout.COLUMN, power="{power} ({player})", stop="",
        heading="Game {name} ({id}), {season} {year}", guest="angle-iron",
    ),
    Style(
        "Upper Case Clarion", 1986, spellings.RULEBOOK, foreign="", case=Case.CAPITALS_SUCCEED, notes=_SHORT_NOTES,
        heading="{id}  {SEASON} {year}", legend="Orders in CAPITALS succeed; those in lower case fail.",
    ),
    Style(
        "Round Bracket Review", 1990, spellings.EMAIL, coast="{place} {coast}", to=" - ", hold="Holds", foreign="",
        failed="({})", power="{power}:", stop="", heading="{season} {year} results for {name} ({id})",
        guest="square-dealer",
    ),
    Style(
        "Square Dealer", 1992, spellings.SOFTWARE, coast="{place}/{coast}", failed="[{}]", foreign="{adjective} ",
        notes={Reason.VOID: " NSO"}, dislodged=" (dislodged)", layout=Layout.COLUMN, power="{POWER} - {player}",
        stop="", heading="{name} [{id}]\n{season} {year}", legend="Orders in [brackets] failed.",
    ),
    Style(
        "Angle Iron", 1988, spellings.RULEBOOK, coast="{place}({COAST})", hold="HOLD", foreign="", failed="<{}>",
        ousted="<{}>",
        chart=Chart.HOME, power="{power} ({surname}):", stop="", heading="{id}: {season} of {year}",
    ),
    Style(
        "Judge Advocate", 2004, spellings.FULL, unit="{word} {place}", coast="{place} ({side} coast)", to=" -> ",
        hold="HOLD", support="SUPPORT ", convoy="CONVOY ", foreign="{adjective} ", failed="{}  (*bounce*)",
        notes=_JUDGE_NOTES, dislodged="  (*dislodged*)", annihilated="  (*dislodged*)", retreats=Retreats.NEXT_ISSUE,
        chart=Chart.JUDGE, layout=Layout.PREFIXED, power="{power}:", nmr="",
        heading="Results for {season} of {year}.  ({name}, {id})",
    ),
    Style(
        "Longhand Ledger", 1965, spellings.FAMILIAR, unit="{word} {place}", coast="{place} ({side} coast)", to=" to ",
        hold="holds", support="supports ", convoy="convoys ", foreign="{adjective} ", failed="{} (fails)",
        notes=_LONG_NOTES, dislodged=" (dislodged)", retreats=Retreats.NEXT_ISSUE, layout=Layout.COLUMN,
        nmr="No moves received.", stop="", heading="GAME {id}\n\n{SEASON} {year}",
    ),
    Style(
        "Dotted Line", 1966, spellings.DOTTED, coast="{place} ({coast[0]}.c.)", hold="holds", support="(S) ",
        convoy="(C) ", foreign="{adjective} ", failed="_{}_", separator="; ", stop="", nmr="No moves received.",
        heading='{id}      "{season} {year}"', legend="Underlined moves are not possible or do not succeed.",
    ),
    Style(
        "Numbered Regiment", 1967, spellings.FAMILIAR, unit="{number}{kind} {place}", aided="{kind} {place}",
        coast="{place} {COAST}", to=" to ", hold="stand", support="support ", convoy="convoy ", foreign="{adjective} ",
        failed="{} - fails", layout=Layout.COLUMN, nmr="No orders received.", stop="",
        heading="Game {id} - {season} {year} moves",
    ),
    Style(
        "Mutual Support", 1976, spellings.TERSE_BRITISH, unit="{kind}({place})", aided="{place}",
        coast="{place} {coast}", hold="std", mutual=True, failed="<u>{}</u>", dislodged="*", annihilated="*",
        struck="<s>{}</s>", landfall="{place}({coast})",
        chart=Chart.GAINS, layout=Layout.MARGIN, power="{POWER}", british=True,
        heading="{NAME} ({short})    {season} {yy}",
    ),
    Style(
        "Slash And Burn", 1984, spellings.EARLY_AMERICAN, coast="{place}({COAST})", support="S", convoy="C", foreign="",
        failed="_{}_", notes=_SHORT_NOTES, retreats=Retreats.BESIDE, retreated=" /r/ {}", disbanded=" /d/",
        annihilated=" /a/", chart=Chart.HOME, power="{power} ({surname}):", heading="{short}  {season} '{yy}",
        waived="NBR. ", legend="Underlined orders fail. /r/ = retreats to, /d/ = disbanded, /a/ = annihilated.",
    ),
    Style(
        "Local Colour", 1995, spellings.BRITISH, unit="{kind}({place})", coast="{place}/{coast}", hold="st",
        foreign="{adjective} ", failed="{} (fails)", moves_only=True, notes=_SHORT_NOTES, retreats=Retreats.BESIDE,
        retreated=" (dislodged, retreats to {})", disbanded=" (dislodged, NRR, disbanded)", annihilated=" (ann)",
        power="{power} ({player}):", british=True, heading="{NAME}    {season} {year}",
    ),
    Style(
        "Web Bulletin", 2010, spellings.FULL, coast="{place}({coast})", to=" - ", hold="Hold", support="Supports ",
        convoy="Convoys ", foreign="", failed="{} (*Fails*)", dislodged=" (*Dislodged*)", annihilated=" (*Disbanded*)",
        notes={Reason.STANDOFF: " (*Bounce*)", Reason.CUT: " (*Cut*)", Reason.VOID: " (*Void*)"},
        retreats=Retreats.NEXT_ISSUE, layout=Layout.COLUMN, power="{power}:", stop="",
        heading="{name} ({id}) - {season} {year}",
    ),
    Style(
        "Starred Item", 1973, spellings.CANADIAN, hold="Holds", failed="{}*", nmr="NMR, CD.",
        notes={Reason.VOID: "* (nso)"}, chart=Chart.BESIDE, heading="{id} ({name})\n{SEASON} {year}",
        legend="My typewriter will not underline, so an asterisk (*) means that the order fails.",
    ),
)
# fmt: on
STYLES: Mapping[str, Style] = {style.name: style for style in _STYLES}
