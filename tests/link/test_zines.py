from link.zines import Titles


def test_capitals_articles_misreadings_and_initials_are_one_zine():
    titles = Titles({"The Brass Sextant": {"1"}}, [("BRASS SEXTANT", None), ("Brass Scxtant", None)])
    assert {titles.of(title) for title in ("brass sextant", "Brass Scxtant", "TBS")} == {"The Brass Sextant"}
    assert titles.known("Brass Monkey") is None


def test_two_titles_in_one_list_or_on_the_shelf_are_two_zines():
    listed = Titles({}, [("Dipsorama", "directory"), ("Diplorama", "directory")])
    shelved = Titles({"Dipsorama": set(), "Diplorama": set()}, [])
    assert listed.of("Dipsorama") != listed.of("Diplorama")
    assert shelved.of("Dipsorama") != shelved.of("Diplorama")


def test_a_renamed_zine_is_one_run_unless_its_numbers_began_again():
    renamed = [("Damp Squib", "Powder Keg")]
    assert Titles({"Powder Keg": {"1"}, "Damp Squib": {"3"}}, [], renamed).of("Powder Keg") == "Damp Squib"
    assert Titles({"Powder Keg": {"1"}, "Damp Squib": {"1"}}, [], renamed).of("Powder Keg") == "Powder Keg"
    assert Titles({"Powder Keg": {"1"}}, [], renamed, apart=renamed).of("Powder Keg") == "Powder Keg"


def test_a_clipped_title_joins_its_full_one_and_a_shorter_title_stays_apart():
    named = ["Arkham U.", "Arkham University", "MARM", "Marmalade", "The Heron", "The Heron's Nest"]
    titles = Titles({}, [(title, None) for title in named])
    assert [titles.of(title) for title in named[::2]] == ["Arkham University", "Marmalade", "The Heron"]
