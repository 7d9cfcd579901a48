"""Runs typed reports through extraction, linking and replay, with no archive."""

import hashlib
from dataclasses import replace
from textwrap import dedent

from extract.games import read_games
from extract.source import FileRef, IssueRef
from ingest.markup import read_text
from ingest.pages import Box, Origin, Word
from link.games import link_games
from replay.game import replay_game

SPRING = """
1980XY  Spring 1901
Austria (Abbot): A Vie-Tri, A Bud-Ser, F Tri-Alb.
England (Eames): F Lon-Nth, F Edi-Nwg, A Lvp-Yor.
France (Frost): <u>A Par-Bur</u>, A Mar-Spa, F Bre-Mid.
Germany (Gould): <u>A Mun-Bur</u>, A Ber-Kie, F Kie-Den.
Italy (Irwin): A Ven H, A Rom-Apu, F Nap-Ion.
Russia (Rudge): A Mos-Ukr, A War-Gal, <u>F Sev-Bla</u>, F StP(sc)-Bot.
Turkey (Tovey): A Con-Bul, A Smy-Con, <u>F Ank-Bla</u>.
"""
FALL = """
1980XY  Fall 1901
Austria (Abbot): A Tri H, A Ser S F Alb-Gre, F Alb-Gre.
England (Eames): F Nth C A Yor-Bel, F Nwg-Nwy, A Yor-Bel.
France (Frost): <u>A Par-Bur</u>, A Spa H, F Mid-Por.
Germany (Gould): <u>A Mun-Bur</u>, A Kie-Hol, F Den H.
Italy (Irwin): A Ven H, A Apu-Tun, F Ion C A Apu-Tun.
Russia (Rudge): A Ukr S F Sev-Rum, A Gal-Vie, F Sev-Rum, F Bot-Swe.
Turkey (Tovey): <u>A Bul-Gre</u>, <u>A Con-Bul</u>, F Ank-Bla.

Supply centres, Winter 1901:
Austria: Bud, Tri, Ser, Gre = 4. Builds A Bud.
England: Edi, Lon, Lvp, Nwy, Bel = 5. Builds F Lon, F Edi.
France: Bre, Mar, Par, Spa, Por = 5. Builds F Bre, A Mar.
Germany: Ber, Kie, Mun, Den, Hol = 5. Builds A Ber, F Kie.
Italy: Nap, Rom, Ven, Tun = 4. Builds F Nap.
Russia: Mos, Sev, StP, War, Vie, Rum, Swe = 7. Builds A Mos, A War, A Sev.
Turkey: Ank, Con, Smy, Bul = 4. Builds F Smy.
"""
NEXT_SPRING = """
1980XY  Spring 1902
Austria (Abbot): A Tri-Vie, A Bud S A Tri-Vie, A Ser H, F Gre H.
England (Eames): F Nth H, F Nwy H, A Bel H, F Lon-Eng, F Edi-Nwg.
France (Frost): A Par-Bur, A Mar S A Par-Bur, A Spa-Gas, F Por-Spa(sc), F Bre-Mid.
Germany (Gould): <u>A Mun-Bur</u>, A Hol H, F Den H, A Ber-Sil, F Kie-Bal.
Italy (Irwin): A Ven H, A Tun H, F Ion H, F Nap-Tys.
Russia (Rudge): A Ukr H, <u>A Vie H</u> (ret-Gal), F Rum H, F Swe H, A Mos H, A War H, A Sev H.
Turkey (Tovey): A Bul H, A Con H, F Bla H, F Smy-Aeg.
"""
NEXT_FALL = """
1980XY  Fall 1902
Austria (Abbot): A Vie H, A Bud H, A Ser H, F Gre H.
England (Eames): F Nth H, F Nwy H, A Bel H, F Eng H, F Nwg H.
France (Frost): A Bur H, A Mar H, A Gas H, F Spa(sc) H, F Mid H.
Germany (Gould): A Mun H, A Hol H, F Den H, A Sil H, F Bal H.
Italy (Irwin): A Ven H, A Tun H, F Ion H, F Tys H.
Russia (Rudge): A Ukr H, A Gal H, F Rum H, F Swe H, A Mos H, A War H, A Sev H.
Turkey (Tovey): A Bul H, A Con H, F Bla H, F Aeg H.
"""
SEASONS = (SPRING, FALL, NEXT_SPRING, NEXT_FALL)


def edited(text, *changes):
    """The text with each (old, new) change made. Each must apply."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def statements(text, *, scanned=False, **options):
    pages = read_text(dedent(text), False)
    if scanned:
        pages = [replace(page, origin=Origin.OCR, lines=tuple(map(_boxed, page.lines))) for page in pages]
    return read_games(pages, FileRef("issue.txt", hashlib.sha256(text.encode()).hexdigest()), **options)


def _boxed(line):
    return replace(line, words=(Word(0, len(line.text), Box(0, 0, 1, 0.1)),))


def files(*texts, zine="The Quill", year=1980, scanned=False):
    return [(IssueRef(zine, str(n), year), statements(text, scanned=scanned)) for n, text in enumerate(texts, 1)]


def games(*texts, rules=None, second_look=None, **options):
    return [replay_game(dossier, rules, second_look) for dossier in link_games(files(*texts, **options))]


def game(*texts, **options):
    (only,) = [found for found in games(*texts, **options) if found.phases]
    return only


def played(changes, **options):
    """The game with some of its four seasons changed."""
    return game(*(edited(text, *changes.get(at, ())) for at, text in enumerate(SEASONS)), **options)


def record(found, phase):
    return next(each for each in found.phases if each.phase == phase)


def orders(found, phase):
    """Each order as read, with its published result."""
    (record,) = [record for record in found.phases if record.phase == phase]
    return {order.order: order.published for order in record.orders}


def verdicts(found):
    return [(finding.phase, finding.verdict, finding.fault) for finding in found.findings]
