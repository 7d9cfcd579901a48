from api.pages.year_chart import year_bars
from search.results import FacetValue


def test_the_chart_has_every_year_of_the_archive_and_no_bar_before_a_word_came_in():
    bars = year_bars([FacetValue("1973", "1973", 2), FacetValue("1974", "1974", 8)], held={1970, 1975})
    assert [(bar.year, bar.count) for bar in bars] == [(1970, 0), (1971, 0), (1972, 0), (1973, 2), (1974, 8), (1975, 0)]
    assert [bar.height / bars[4].height for bar in bars] == [0, 0, 0, 0.25, 1, 0]


def test_an_archive_of_one_year_has_no_chart():
    assert year_bars([FacetValue("1974", "1974", 8)], held={1974}) == []
