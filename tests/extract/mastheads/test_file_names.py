import pytest

from extract.mastheads.file_names import guess_from_names


@pytest.mark.parametrize(
    ("path", "title", "number", "year"),
    [
        ("wooden-walls-12.pdf", "Wooden Walls", "12", None),
        ("Wooden_Walls_012.PDF", "Wooden Walls", "12", None),
        ("WoodenWalls12.pdf", "Wooden Walls", "12", None),
        ("wooden.walls.12.txt", "Wooden Walls", "12", None),
        ("Wooden Walls #12 (March 1976).pdf", "Wooden Walls", "12", 1976),
        ("1976-03 Wooden Walls No. 12.pdf", "Wooden Walls", "12", 1976),
        ("wooden-walls-12-1976.pdf", "Wooden Walls", "12", 1976),
        ("wooden-walls-14-15.txt", "Wooden Walls", "14/15", None),
        ("wooden walls vol 3 no 2.pdf", "Wooden Walls", "III.2", None),
        ("wooden-walls-v3n2.pdf", "Wooden Walls", "III.2", None),
        ("wooden-walls-12 (1).pdf", "Wooden Walls", "12", None),
        ("wooden-walls-12-ocr.pdf", "Wooden Walls", "12", None),
        ("wooden-walls-1.5.pdf", "Wooden Walls", "1.5", None),
        ("wooden-walls-2.1-notes.pdf", "Wooden Walls 2.1 Notes", None, None),
        ("wooden-walls-12-p3.png", "Wooden Walls", "12", None),
        ("1901-and-so-on-7.pdf", "1901 and So on", "7", None),
        ("Firebird (II) 3.pdf", "Firebird", "3", None),
        ("zines/Wooden Walls/issue 7.pdf", "Wooden Walls", "7", None),
        ("Wooden Walls/1976/07.pdf", "Wooden Walls", "7", 1976),
        ("Wooden Walls/scan-0007.pdf", None, None, None),
        ("scan-1968.pdf", None, None, None),
        ("IMG_20210304_101112.jpg", None, None, None),
        ("9f3a77c1e0b2.pdf", None, None, None),
    ],
)
def test_guesses_from_names(path, title, number, year):
    guess = guess_from_names(path.split("/"))
    assert (guess.title, guess.number, guess.year) == (title, number, year)
