"""One season, Fall 1901, as GMs of different decades would have laid it out."""

import pytest

from tests.replay.zines import FALL, NEXT_SPRING, SPRING, game, orders, statements

LAYOUTS = {
    "electronic": """
Fall '01 of the game KESTREL (BNC number 1980XY)
(GM is lowe@example.org/Ann Lowe)

VIENNA FALLS!

AUSTRIA: A TRI-H, A SER SF ALB-GRE, F ALB-GRE
ENGLAND: F NTS CA YOR-BEL, F NRG-NOR
         A YOR-BEL
FRANCE:  (A PAR-BUR), A SPA-SPA, F MAO-POR
GERMANY: (A MUN-BUR), A KIE-HOL, F DEN-H
ITALY:   A VEN-H, A APU-TUN, F ION CA APU-TUN
RUSSIA:  A UKR SF SEV-RUM, A GAL-VIE, F SEV-RUM, F GOB-SWE
TURKEY:  (A BUL-GRE), (A CON-BUL), F ANK-BLK

GM Notes on KESTREL:
Someone has proposed a draw already. Vote on it! Builds are due on Sunday, and I
will not be chasing anyone for them, whatever you may have heard.

AUS: BUD GRE SER TRI = 4( 3) +
ENG: BEL EDI LON LVP NOR = 5( 3) ++
FRA: BRE MAR PAR POR SPA = 5( 3) ++
GER: BER DEN HOL KIE MUN = 5( 3) ++
ITA: NAP ROM TUN VEN = 4( 3) +
RUS: MOS RUM SEV STP SWE = 7( 4) +++
     VIE WAR
TUR: ANK BUL CON SMY = 4( 3) +
""",
    "dot leaders": """
Fall '01 of the game KESTREL (BNC number 1980XY)
-=-=-=-=-=-=-=-=-=-=-=-=-=-=-=-=-=-=-=-=-
Fall 1901 Results for Kestrel
-----------------------------
Orders: Fall 1901

AUS (Abbot)......A TRI H, A SER S F alb-gre, F alb-GRE [3 units].
ENG (Eames)......F NTH C A yor-bel, F nrg-NWY, A yor-BEL [3 units].
FRA (Frost)......((A PAR-bur)), A SPA-holds, F mid-POR [3 units].
GER (Gould)......((A MUN-bur)), A kie-HOL, F DEN hld [3 units].
ITA (Irwin)......A VEN H, A apu-TUN, F ION C A apu-tun [3 units].
RUS (Rudge)......A UKR S *Russian* F sev-rum, A gal-VIE, F sev-RUM, F bot-SWE [4 units].
TUR (Tovey)......((A BUL-gre)), ((A CON-bul)), F ank-BLA [3 units].
""",
    "small letters": """
KESTREL: 1980XY, Regular Diplomacy
THE DUE DATE FOR WINTER 1901 IS MAY 3RD, 1980
THE DUE DATE FOR SPRING 1902 IS MAY 24TH, 1980
Fall 1901
AUSTRIA (Abbot): a TRI h, a SER S f alb-gre, f alb-GRE.
ENGLAND (Eames): f NTH C a yor-bel, f nwg-NWY, a yor-BEL.
FRANCE (Frost): a PAR-bur, a SPA h, f mid-POR.
GERMANY (Gould): a MUN-bur, a kie-HOL, f DEN h.
ITALY (Irwin): a VEN h, a apu-TUN, f ION C a apu-tun.
RUSSIA (Rudge): a UKR S f sev-rum, a gal-VIE, f sev-RUM, f gob-SWE.
TURKEY (Tovey): a BUL-gre, a CON-bul, f ank-BLA.

Supply Center Chart
AUSTRIA (Abbot): BUD,TRI,ser,gre (has 3, bld 1)
ENGLAND (Eames): EDI,LON,LVP,nwy,bel (has 3, bld 2)
FRANCE (Frost): BRE,MAR,PAR,spa,por (has 3, bld 2)
GERMANY (Gould): BER,KIE,MUN,den,hol (has 3, bld 2)
ITALY (Irwin): NAP,ROM,VEN,tun (has 3, bld 1)
RUSSIA (Rudge): MOS,SEV,STP,WAR,vie,rum,swe (has 4, bld 3)
TURKEY (Tovey): ANK,CON,SMY,bul (has 3, bld 1)
Neutral: none (Total=34)
""",
    "long names": """
Diplomacy, "Kestrel" 1980XY, F 01

Austria (Al Abbot - abbot "of" example.org): A Trieste Hold,
 A Serbia Supports F Albania - Greece, F Albania - Greece.
England (Eve Eames - eames@example.org): F North Sea Convoys A Yorkshire - Belgium,
 F Norwegian Sea - Norway, A Yorkshire - Belgium.
France (Fay Frost - frost1980@example.org): A Paris - Burgundy (*Bounce*), A Spain, no move received,
 F Mid-Atlantic Ocean - Portugal.
Germany (Guy Gould): A Munich - Burgundy (*Bounce*), A Kiel - Holland, F Denmark Hold.
Italy (Ida Irwin): A Venice Hold, A Apulia - Tunis, F Ionian Sea Convoys A Apulia - Tunis.
Russia (Rita Rudge): A Ukraine Supports F Sevastopol - Rumania, A Galicia - Vienna,
 F Sevastopol - Rumania, F Gulf of Bothnia - Sweden.
Turkey (Tom Tovey): A Bulgaria - Greece (*Fails*), A Constantinople - Bulgaria (*Fails*),
 F Ankara - Black Sea.

W 01/S 02 Deadline is May 24th at 7:00am my time

Supply Center Chart

Austria:   Budapest, Greece, Serbia, Trieste=4, Build 1
England:   Belgium, Edinburgh, Liverpool, London, Norway=5, Build 2
France:    Brest, Marseilles, Paris, Portugal, Spain=5, Build 2
Germany:   Berlin, Denmark, Holland, Kiel, Munich=5, Build 2
Italy:     Naples, Rome, Tunis, Venice=4, Build 1
Russia:    Moscow, Rumania, Sevastopol, St Petersburg, Sweden, Vienna, Warsaw=7, Build 3
Turkey:    Ankara, Bulgaria, Constantinople, Smyrna=4, Build 1
""",
    "sixties": """
1980XY                                 "Fall 1901"

ENGLAND (Eames): F North Sea (C) A Yor.-Bel.; F Norwegian Sea-Nor.; A Yor.-Bel.
FRANCE (Frost): <u>A Par.-Bur.</u>; A Spain holds; F Mid.-Por.
GERMANY (Gould): <u>A Mun.-Bur.</u>; A Kiel-Hol.; F Den. holds.
ITALY (Irwin): A Ven. holds; A Apu.-Tun.; F Ion. (C) A Apu.-Tun.
AUSTRIA-HUNGARY (Abbot): A Tri. holds; A Ser. (S) F Alb.-Gre.; F Alb.-Gre.
RUSSIA (Rudge): A Ukr. (S) F Sev.-Rum.; A Gal.-Vie.; F Sev.-Rum.; F Both.-Swe.
TURKEY (Tovey): <u>A Bul.-Gre.</u>; <u>A Con.-Bul.</u>; F Ank.-Bla.

Underlined moves are not possible. The powers now hold these supply centers:

ENGLAND: Bel., Edi., Liv., Lon., Nor. (5)
FRANCE: Bre., Mar., Par., Por., Spa. (5)
GERMANY: Ber., Den., Hol., Kiel, Mun. (5)
ITALY: Nap., Rome, Tun., Ven. (4)
AUSTRIA-HUNGARY: Bud., Gre., Ser., Tri. (4)
RUSSIA: Mos., Rum., St.P., Sev., Swe., Vie., War. (7)
TURKEY: Ank., Bul., Con., Smy. (4)

England, France and Germany may each build two units, and Russia three.
""",
    "margin names first": """
KESTREL (80XY)                                                Autumn 1901

Abbot       AUSTRIA   A(Tri) st., A(Ser) S F(Alb)-Gre, F(Alb)-Gre
Eames       ENGLAND   F(NTH) C A(Yor)-Bel, F(NWG)-Nor, A(Yor)-Bel
Frost       FRANCE    <u>A(Par)-Bur</u>, A(Spa) u/o, F(MAO)-Por
Gould       GERMANY   <u>A(Mun)-Bur</u>, A(Kie)-Hol, F(Den) st.
Irwin       ITALY     A(Ven) st., A(Apu)-Tun C by F(ION)
Rudge       RUSSIA    F(Sev)-Rum S by A(Ukr), A(Gal)-Vie, F(GoB)-Swe
Tovey       TURKEY    <u>A(Bul)-Gre</u>, <u>A(Con)-Bul</u>, F(Ank)-BLA

Builds:
A: Bud Tri Ser Gre ~~Vie~~       4  A(Bud)
E: Edi Lon Lpl Nor Bel       5  F(Lon), F(Edi)
F: Bre Mar Par Spa Por       5  F(Bre), A(Mar)
G: Ber Kie Mun Den Hol       5  A(Ber), F(Kie)
I: Nap Rom Ven Tun           4  F(Nap)
R: Mos Sev StP War Vie Rum Swe 7  A(Mos), A(War), A(Sev)
T: Ank Con Smy Bul           4  F(Smy)
""",
    "columns": """
1980XY Fall 1901

AUSTRIA (Abbot)          ENGLAND (Eames)          FRANCE (Frost)
A Tri H                  F Nth C A Yor-Bel        <u>A Par-Bur</u>
A Ser S F Alb-Gre        F Nwg-Nwy                A Spa H
F Alb-Gre                A Yor-Bel                F Mid-Por

GERMANY (Gould)          ITALY (Irwin)            RUSSIA (Rudge)         TURKEY (Tovey)
<u>A Mun-Bur</u>                A Ven H                  A Ukr S F Sev-Rum      <u>A Bul-Gre</u>
A Kie-Hol                A Apu-Tun                A Gal-Vie              <u>A Con-Bul</u>
F Den H                  F Ion C A Apu-Tun        F Sev-Rum              F Ank-Bla
                                                  F Bot-Swe
""",
}
WITHOUT_CHART = ("dot leaders", "columns")
EXPECTED = game(SPRING, FALL)


def moves(found):
    (record,) = [record for record in found.phases if record.phase == "F1901M"]
    return {(o.power, o.order, o.published if " - " in o.order[:8] else None) for o in record.orders}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_season_reads_alike_in_every_layout(layout):
    found = game(SPRING, LAYOUTS[layout], NEXT_SPRING)
    assert moves(found) == moves(EXPECTED)
    assert (found.id, found.findings, found.ending) == ("1980XY", (), None)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_and_with_no_other_season_to_help(layout):
    found = game(LAYOUTS[layout])
    assert moves(found) == moves(EXPECTED)
    assert (found.id, found.findings) == ("1980XY", ())
    if layout not in WITHOUT_CHART:
        assert [holding.centres for holding in found.final_position] == [h.centres for h in EXPECTED.final_position]


def test_names_and_gm_are_read_from_headings():
    (report,) = statements(LAYOUTS["electronic"]).reports
    assert (report.game.title, report.gm) == ("KESTREL", "Ann Lowe")
    assert statements(LAYOUTS["long names"]).reports[0].players["France"] == "Fay Frost"
    assert statements(LAYOUTS["margin names first"]).reports[0].players["Italy"] == "Irwin"


def test_builds_after_a_chart_line():
    assert orders(game(SPRING, LAYOUTS["margin names first"]), "W1901A") == orders(EXPECTED, "W1901A")


def test_builds_and_retreats_that_open_the_next_springs_paragraph():
    spring = NEXT_SPRING.replace("1980XY  Spring 1902", "1980XY, W 01/S 02").replace(
        "(Abbot): ", "(Abbot): Build A Bud.."
    )
    found = game(SPRING, LAYOUTS["long names"], spring)
    assert list(orders(found, "W1901A")) == ["A BUD B"]
    assert len(orders(found, "S1902M")) == 34
    assert not found.findings


def test_adjustments_in_sentences():
    winter = (
        "Winter '01 of the game KESTREL (BNC number 1980XY)\n\nAustria builds A BUD\nEngland builds F LON and F EDI\n"
    )
    assert list(orders(game(SPRING, LAYOUTS["electronic"], winter), "W1901A")) == ["A BUD B", "F LON B", "F EDI B"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_chart_seats_no_one(layout):
    found = game(LAYOUTS[layout])
    surnames = {"Abbot", "Eames", "Frost", "Gould", "Irwin", "Rudge", "Tovey"}
    assert {seat.name.split()[-1] for seat in found.seats} <= surnames
    assert set(found.names) <= {"KESTREL", "Kestrel", "80XY"}
