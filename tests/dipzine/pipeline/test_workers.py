import os

from dipzine.pipeline.workers import Crash, Workers


def test_a_job_that_kills_its_worker_costs_no_other():
    def work(number):
        if number == 3:
            os._exit(1)
        return 10 // number

    with Workers(2) as workers:
        results = dict(workers.run(work, range(8), heavy=True))
    assert [number for number in range(8) if isinstance(results[number], Crash)] == [0, 3]
    assert "ZeroDivisionError" in results[0].cause
    assert [results[number] for number in (1, 2, 4, 5, 6, 7)] == [10, 5, 2, 2, 1, 1]
