import pytest

from extract.parsing.vocabulary import check_abbreviations
from tests.replay.zines import game, orders, statements

REST = "Russia (Rudge): A Mos H, A War H\nTurkey (Tovey): A Con H, A Smy H\n"


def read(paragraph, before="", after=""):
    found = orders(game(f"{before}1980XY Spring 1905\nFrance (Frost): {paragraph}\n{REST}{after}"), "S1905M")
    return {
        order: result for order, result in found.items() if order not in ("A MOS H", "A WAR H", "A CON H", "A SMY H")
    }


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("A Par-Bur", "A PAR - BUR"),
        ("A(Par) - Bur", "A PAR - BUR"),
        ("A Par.-Bur.", "A PAR - BUR"),
        ("Army Vienna -> Galicia.", "A VIE - GAL"),
        ("Fleet North Sea to Denmark", "F NTH - DEN"),
        ("The army in Paris moves to Burgundy", "A PAR - BUR"),
        ("2A Munich to Kiel", "A MUN - KIE"),
        ("F Mid-Atlantic-Portugal", "F MAO - POR"),
        ("F Swe-Den", "F SWE - DEN"),
        ("F G. of Bothnia-St. Petersburg", "F BOT - STP/SC"),
        ("F Gulf of Bothnia - 5t. Petersburg(sc)", "F BOT - STP/SC"),
        ("A Livonia - Sl. Petersburg", "A LVN - STP"),
        ("Fleet Mld-Atlantic Ocean HOLD.", "F MAO H"),
        ("Par-Bur", "A PAR - BUR"),
        ("A(Par) std", "A PAR H"),
        ("A Par Stands", "A PAR H"),
        ("A Par (H)", "A PAR H"),
        ("A Tyr H", "A TYR H"),
        ("F Tyr H", "F TYS H"),
        ("A Liv-Yor", "A LVP - YOR"),
        ("A Liv-Pru", "A LVN - PRU"),
        ("F(BAS)-Kie", "F BAL - KIE"),
        ("F Man-Bel", "F ENG - BEL"),
        ("A Eud-Ser", "A BUD - SER"),
        ("A Gas-War", "A GAS - MAR"),
        ("APar-Bur", "A PAR - BUR"),
        ("A(Par).Bur", "A PAR - BUR"),
        ("A Par-\nBur", "A PAR - BUR"),
        ("A Gas-War (impossible)", "A GAS - WAR"),
    ],
)
def test_one_order(printed, meant):
    assert list(read(printed)) == [meant]


@pytest.mark.parametrize(
    "coast", ["(sc)", "(SC)", "/sc", "-sc", " sc", "SC", "(s.c.)", " (south coast)", "(S)", " South Coast", "(se)"]
)
def test_coasts(coast):
    assert list(read(f"F Por-Spa{coast}, A Par H")) == ["F POR - SPA/SC", "A PAR H"]


@pytest.mark.parametrize(
    "support",
    ["A Mar S A Par-Bur", "A Mar (S) A Par-Bur", "A Mar SA Par-Bur", "A(Mar) s Par-Bur", "supported by A Mar",
     "Army Marseilles supports French Army Paris to Burgundy"],
)  # fmt: skip
def test_supports(support):
    assert list(read(f"A Par-Bur, {support}")) == ["A PAR - BUR", "A MAR S A PAR - BUR"]


@pytest.mark.parametrize(
    "convoy", ["F Eng C A Bre-Lon", "F Eng (C) A Bre-Lon", "F Eng CA Bre-Lon", "F Eng convoys Bre-Lon"]
)
def test_convoys(convoy):
    assert list(read(f"A Bre-Lon; {convoy}")) == ["A BRE - LON", "F ENG C A BRE - LON"]


def test_mutual_support_is_two_orders():
    assert list(read("A(Bur) MS A(Par)")) == ["A BUR S A PAR", "A PAR S A BUR"]


@pytest.mark.parametrize(
    ("paragraph", "legend"),
    [
        ("<u>A Par-Bur</u>, <u>A Mar-Bur</u>, F Bre-Mid", ""),
        ("_A Par-Bur_, _A Mar-Bur_, F Bre-Mid", ""),
        ("A Par-Bur (FAILED); A Mar-Bur\n(FAILED); F Bre-Mid", ""),
        ("A Par-Bur (*bounce*)\nA Mar-Bur (*Fails*)\nF Bre-Mid", ""),
        ("(A Par-Bur), (A(Mar)-Bur), F(Bre)-Mid", ""),
        ("[A Par-Bur], [A Mar-Bur], F Bre-Mid", ""),
        ("<A Par-Bur>, <A Mar-Bur>, F Bre-Mid", ""),
        ("A PAR-bur, A MAR-bur, F bre-MID", ""),
        ("A Par-Bur*, A Mar-Bur*, F Bre-Mid", "An asterisk shows that an order\nfails."),
        ("A Par-Bur, A Mar-Bur, <u>F Bre-Mid</u>", "Underlined moves succeed."),
        ("<u>A Par-Bur</u>, <u>A Mar-Bur</u>, F Bre-Mid", "Underlined moves de net succeed."),
    ],
)
def test_failure_marks(paragraph, legend):
    expected = {"A PAR - BUR": "failed", "A MAR - BUR": "failed", "F BRE - MAO": "succeeded"}
    assert read(paragraph, after=legend) == expected


def test_capitals_succeed():
    found = game("1980XY Spring 1905\nFRANCE (Frost): a par-bur, F BRE-MID\nGERMANY (Gould): a mun-bur, A BER H")
    assert orders(found, "S1905M")["A PAR - BUR"] == "failed"
    assert orders(found, "S1905M")["F BRE - MAO"] == "succeeded"


def test_no_mark_means_nothing_until_marks_come_through():
    assert read("A Par-Bur, A Mar-Bur (annihilated)", after="Underlined moves fail.") == {
        "A PAR - BUR": None,
        "A MAR - BUR": None,
    }


def test_marks_on_moves_say_nothing_of_supports():
    assert read("<u>A Par-Bur</u>, <u>A Mar-Bur</u>, A Gas S A Spa, A Spa H")["A GAS S A SPA"] is None


def test_a_report_borrows_marks_only_from_the_same_hand():
    marked = "1980XA Spring 1905\nItaly (Irwin): A Ven-Tyr (FAILED)\nAustria (Abbot): A Vie-Tyr (FAILED)\n\n"
    assert (
        statements(marked + "1980XB Spring 1903\nItaly (Ames): A Ven-Pie\nFrance (Bell): A Par-Bur")
        .reports[1]
        .orders[0]
        .failed
        is False
    )
    assert (
        statements(marked + "1980XB Spring 1903\nItaly (Ames): A(Ven)-Pie\nFrance (Bell): A(Par)-Bur")
        .reports[1]
        .orders[0]
        .failed
        is None
    )


def test_british_capitals_tell_sea_from_land():
    assert "F NTH - NWG" in read("F(NTH)-NOR, A(Par)-Bur, A(Mar)-Spa, F(Bre)-MAO")
    assert "F NTH - NWY" in read("F(NTH)-Nor, A(Par)-Bur, A(Mar)-Spa, F(Bre)-MAO")


def test_a_printed_key_is_obeyed():
    assert list(read("F Lon-GOC", after="\nGOC = North Sea")) == ["F LON - NTH"]


def test_a_zines_own_abbreviations():
    text = "1980XY Spring 1905\nFrance (Frost): A Lut-Bur, A Mar aide A Lut-Bur\n" + REST
    move, support = statements(text, abbreviations={"Lut": "PAR", "aide": "support"}).reports[0].orders[:2]
    assert (move.origin.likeliest, support.verb, support.target.likeliest) == ("PAR", "support", "PAR")


def test_a_meaningless_abbreviation_is_refused():
    with pytest.raises(ValueError, match="'Atlantis', which is neither"):
        check_abbreviations({"Atl": "Atlantis"})


@pytest.mark.parametrize(
    "retreat",
    [
        "A Bur H (ret-Gas)",
        "A Bur H /r/ Gas",
        "A Bur H (dislodged, retreats to Gascony)",
        "A Bur H.\n{}\nRetreats: A(Bur)-Gas.",
        "A Bur H.\n{}\nRetreats:\nFrance: A Bur-Gas",
        "A Bur H.\n{}\n\n1980XY Summer 1905\nFrench A Bur retreats to Gas.",
        "A Bur H (dislodged, ret-Gas, Pic, OTB)\n{}\n\n1980XY Summer '05\nFrance: A Bur R Gas",
    ],
)
def test_retreats(retreat):
    attack = "Germany (Gould): A Mun-Bur, A Ruh S A Mun-Bur\n" + REST
    text = "1980XY Spring 1905\nFrance (Frost): " + (retreat if "{}" in retreat else retreat + "\n{}").format(attack)
    assert list(orders(game(text), "S1905R")) == ["A BUR R GAS"]


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("The army at Gascony support move to Burgundy from Paris.", "A GAS S A PAR - BUR"),
        ("The army at Gascony support hold to Brest.", "A GAS S F BRE"),
        ("The fleet at English Channel convoy to Wales from Picardy.", "F ENG C A PIC - WAL"),
        ("Gascony SUPPORT Brest to hold -> resolved", "A GAS S F BRE"),
        ("F Eng con A Pic-Wal", "F ENG C A PIC - WAL"),
        ("F Eng C & F Iri S A Pic-Wal", "F ENG C A PIC - WAL"),
        ("for the Russian A Lon-Bel: F Eng C, A Ruh S, F Hol H", "A RUH S A LON - BEL"),
    ],
)
def test_help_in_the_words_of_web_sites_and_brisk_typists(printed, meant):
    assert meant in read(f"A Par-Bur, F Bre H, A Pic-Wal\n{printed}")


@pytest.mark.parametrize(
    "printed", ["Paris MOVE Burgundy -> Bounced", "A Par - Bur (*Dislodged*), A Mar-Spa (*Fails*)"]
)
def test_a_programs_word_for_failure(printed):
    assert read(printed)["A PAR - BUR"] == "failed"


def test_a_web_sites_builds_between_the_powers_moves():
    moves = {"Austria": "Vienna", "England": "Wales", "France": "Paris", "Germany": "Ruhr"}
    build = "\nUnit-placement\n\nBuild army at Budapest.\n"
    sections = (f"{power}:\n\nDiplomacy\n\nThe army at {place} hold.\n" for power, place in moves.items())
    found = game("1980XY Autumn, 1905\n\n" + "\n".join(sections).replace("\nEngland", build + "\nEngland"))
    assert list(orders(found, "F1905M")) == ["A VIE H", "A WAL H", "A PAR H", "A RUH H"]
