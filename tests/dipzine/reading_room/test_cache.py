from dipzine.reading_room import cache
from dipzine.reading_room.cache import ArchiveState, Cache


def test_a_quick_answer_follows_every_write():
    kept, state = Cache(), ArchiveState(1, "said")
    assert [kept.get("a", state, lambda: 1), kept.get("a", state, lambda: 2)] == [1, 1]
    assert kept.get("a", ArchiveState(2, "said"), lambda: 3) == 3


def test_a_slow_answer_may_lag_behind_an_ingest_but_not_behind_the_archivist(monkeypatch):
    clock = iter(range(0, 10_000, 100))
    monkeypatch.setattr(cache.time, "thread_time", lambda: next(clock))
    kept = Cache()
    kept.get("a", ArchiveState(1, "said"), lambda: 1)
    assert kept.get("a", ArchiveState(2, "said"), lambda: 2) == 1
    assert kept.get("a", ArchiveState(3, "withheld"), lambda: 3) == 3
    assert (
        kept.get("b", ArchiveState(4, "withheld"), lambda: kept.get("a", ArchiveState(4, "withheld"), lambda: 4)) == 4
    )
