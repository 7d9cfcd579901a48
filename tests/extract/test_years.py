from extract.years import full_year


def test_two_digits_are_a_year_of_the_hobby():
    assert [full_year(digits) for digits in (63, 99, 0, 23)] == [1963, 1999, 2000, 2023]
