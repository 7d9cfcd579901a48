"""A withheld page stays withheld in another copy, wherever it falls there."""

import random

import pytest

from corpus.folder import Folder
from dipzine.queries.withheld import withheld
from tests.dipzine.helpers import write

HEAD = "BOWSPRIT No. 7 May 1975\n"


def prose(seed, count=80):
    rng = random.Random(seed)
    words = ["".join(rng.choices("bdfglmnprstaeiou", k=6)) for _ in range(count)]
    return "\n".join(" ".join(words[at : at + 8]) for at in range(0, count, 8))


ONE, TWO, THREE = HEAD + prose(1), prose(2), prose(3)
TAIL = TWO.rindex("\n")


def misread(text):
    return " ".join(word[::-1] if at % 7 == 6 else word for at, word in enumerate(text.split(" ")))


@pytest.fixture
def hidden_in(archive, tmp_path):
    archive.ingest(write(tmp_path, "bowsprit-7.txt", "\f".join((ONE, TWO, THREE))))
    archive.withhold(issue="bowsprit-7.txt", page=2)

    def pages(*texts):
        if texts:
            archive.ingest(write(tmp_path, "other.txt", "\f".join(texts)))
        hidden, copy = withheld(Folder(archive.path)), archive.issue("other.txt")
        return [page for page in range(1, copy.pages + 1) if hidden.covers(copy.id, page)]

    return pages


@pytest.mark.parametrize(
    ("copy", "expected"),
    [
        ((HEAD + "A cover.", ONE, TWO, THREE), [3]),
        (("From the shelves of Ann Lee", prose(4), misread(prose(1)), misread(TWO), THREE), [4]),
        ((ONE, TWO[:TAIL], TWO[TAIL:] + "\n" + THREE), [2, 3]),
        ((ONE, THREE), []),
        ((ONE.replace("No. 7 May", "No. 8 June"), prose(5), prose(6)), []),
    ],
)
def test_the_page_is_found_by_its_words(archive, hidden_in, copy, expected):
    assert hidden_in(*copy) == expected and archive.queue(kind="withheld-copy") == []


def test_a_copy_in_which_it_cannot_be_found_is_withheld_whole_until_the_archivist_chooses(archive, hidden_in, tmp_path):
    report = archive.ingest(write(tmp_path, "other.txt", "\f".join((HEAD, ONE, "~~ smudge ~~", THREE))))
    assert hidden_in() == [1, 2, 3, 4]
    assert [item.message for item in archive.queue(kind="withheld-copy")] == report.warnings[-1:] != []
    archive.withhold(issue="other.txt", page=3)
    assert hidden_in() == [3] and archive.queue(kind="withheld-copy") == []


def test_taking_back_the_first_copy_does_not_show_the_page_in_the_second(archive, hidden_in):
    hidden_in(HEAD + "A cover.", ONE, TWO, THREE)
    archive.undo(archive.batches()[-1].id)
    assert hidden_in() == [3]
