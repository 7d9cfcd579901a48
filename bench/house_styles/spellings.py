"""How zines spell the provinces."""

from collections.abc import Mapping

from adjudicator.board import BOARD

Spellings = Mapping[str, str]


def _short(exceptions: str, capital_seas: bool = False) -> Spellings:
    plain = {code: code if capital_seas and code in BOARD.seas else code.title() for code in BOARD.provinces}
    return plain | {"STP": "StP"} | dict(pair.split("=") for pair in exceptions.split())


EARLY_AMERICAN = _short("TYR=Tyo TYS=Tyn NTH=NtS MAO=Mid ENG=EnC WES=WMe EAS=EMe NAO=NAt NAF=NAf LVP=Lpl NWG=Nrg")
AMERICAN = _short("LVP=Liv LVN=Liv TYS=Tyr MAO=Mid NAO=NAt NAF=Naf")
CANADIAN = _short("LVP=Lpl TYR=Tyo TYS=Tyn MAO=Mid NAO=NAt NAF=NAf")
RULEBOOK = _short("TYS=Tyn NWG=Nrg MAO=Mid NAO=NAt NAF=NAf LYO=GoL")
EARLY_BRITISH = _short(
    "LVP=Lpl LVN=Liv NWY=Nor ENG=ENC BOT=GoB LYO=GoL EAS=EMS WES=WMS ADR=ADS ION=IOS AEG=AES SKA=Ska NAF=NAf", True
)
BRITISH = _short("LVP=Lpl BOT=GoB LYO=GoL EAS=EMS WES=WMS NAF=NAf", True)
TERSE_BRITISH = _short(
    "LVP=Liv TYR=Tyo TYS=TYR NWY=Nor NWG=NOR BAL=BAS BAR=BAS BLA=BLS IRI=IRS BOT=GBo LYO=GLy EAS=EMS WES=WMS NAF=Naf",
    True,
)
EMAIL = _short("LVN=Liv NWY=Nor NWG=NRG NTH=NTS EAS=EME WES=WME BLA=BLK LYO=GOL", True)
SOFTWARE = _short("LVN=Lvo TYR=Trl TYS=Tyh NWG=Nrg ENG=Ech MAO=Mid LYO=Gol NAO=Nat STP=Stp")
FULL: Spellings = {code: province.name for code, province in BOARD.provinces.items()} | {"STP": "St. Petersburg"}
FAMILIAR: Spellings = {
    **FULL,
    "MAO": "Mid-Atlantic",
    "NAO": "North Atlantic",
    "WES": "Western Med",
    "EAS": "Eastern Med",
    "ADR": "Adriatic",
    "AEG": "Aegean",
    "ION": "Ionian",
    "BAL": "Baltic",
    "LYO": "Gulf of Lyons",
    "HEL": "Heligoland",
}
DOTTED: Spellings = {code: f"{name}." for code, name in AMERICAN.items()} | {
    "BOT": "Both.",
    "NWG": "Nrg.",
    "STP": "St.P.",
    "NAO": "N.At.",
    "NAF": "N.Af.",
    "ROM": "Rome",
    "KIE": "Kiel",
    "RUH": "Ruhr",
}
