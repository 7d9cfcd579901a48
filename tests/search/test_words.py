import random

from search.words import spans, terms


def test_terms_have_no_case_accents_or_hyphen_in_a_game_id():
    found = terms("Søren ÉTÉ, A Par-Bur: 1975-A 1975-Abc x1975-A")
    assert " ".join(found) == "soren ete a par bur 1975a 1975 abc x1975 a"


def test_plain_text_is_split_as_accented_text_is():
    chance = random.Random(0)
    for _ in range(500):
        text = "".join(chance.choices(["1975", "7", "-", "-\n", "A", "b", " ", "_", "z" * 59], k=8))
        assert [*spans(text), ("e", len(text) + 1, len(text) + 2)] == list(spans(f"{text},é"))
