"""The calendar years in which a zine can have been printed, as against the years of a game."""

FIRST_YEAR, LAST_YEAR = 1960, 2079  # Postal play began in 1963, and a game's own calendar stops well short of it.


def full_year(last_digits: int) -> int:
    """76 as 1976, and 4 as 2004."""
    century = 1900 if last_digits >= FIRST_YEAR % 100 else 2000
    return century + last_digits


def is_calendar_year(year: int) -> bool:
    """Whether a zine can have been printed in this year."""
    return FIRST_YEAR <= year <= LAST_YEAR
