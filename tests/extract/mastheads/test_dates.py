import pytest

from extract.mastheads.dates import stated_date


def test_an_archivists_date():
    assert [stated_date(text) for text in ("1976", "1976-03-02", "March 1976")] == [(1976, None), (1976, 3), (1976, 3)]
    for wrong in ("soon", "1976-13"):
        with pytest.raises(ValueError, match="not a date"):
            stated_date(wrong)
