import numpy as np
import pytest

from ingest.ocr.known_words import settled_letters
from ingest.ocr.letters import Letter
from ingest.ocr.network import ALPHABET


def settled(text):
    letters = []
    for at, char in enumerate(text):
        chances = np.zeros(len(ALPHABET), np.float32)
        chances[ALPHABET.index(char)] = 0.9
        if char == "6":
            chances[[ALPHABET.index("6"), ALPHABET.index("B")]] = 0.6, 0.3
        letters.append(Letter(at, at + 1, chances, 1, 0, 0))
    labels = dict(settled_letters(letters))
    return "".join(labels.get(at, "_") for at in range(len(text)))


@pytest.mark.parametrize(
    ("read", "labels"),
    [
        ("J 6re-Pic", "F_Bre_Pic"),
        ("A(Mun)-6ur", "A_Mun__Bur"),
        ("ENALAND:", "ENGLAND_"),
        ("the cat sat", "___________"),
        ("A Bux-Mar", "______Mar"),
    ],
)
def test_only_words_that_can_be_but_one_label_their_letters(read, labels):
    assert settled(read) == labels
