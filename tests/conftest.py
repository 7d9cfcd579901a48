import pytest


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    """Output must not depend on the window that the tests run in."""
    for name in ("COLUMNS", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
