from dipzine.reading_room import cache
from dipzine.reading_room.cache import Edition, Memory


def test_a_quick_answer_follows_every_write():
    kept, edition = Memory(), Edition(1, "said")
    assert [kept.recall("a", edition, lambda: 1), kept.recall("a", edition, lambda: 2)] == [1, 1]
    assert kept.recall("a", Edition(2, "said"), lambda: 3) == 3


def test_a_slow_answer_may_lag_behind_an_ingest_but_not_behind_the_archivist(monkeypatch):
    clock = iter(range(0, 10_000, 100))
    monkeypatch.setattr(cache.time, "thread_time", lambda: next(clock))
    kept = Memory()
    kept.recall("a", Edition(1, "said"), lambda: 1)
    assert kept.recall("a", Edition(2, "said"), lambda: 2) == 1
    assert kept.recall("a", Edition(3, "withheld"), lambda: 3) == 3
    assert kept.recall("b", Edition(4, "withheld"), lambda: kept.recall("a", Edition(4, "withheld"), lambda: 4)) == 4
