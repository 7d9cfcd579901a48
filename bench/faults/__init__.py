"""Kills commands at seeded points, and checks that nothing is lost or misreported. It needs Linux or macOS.

    .venv/bin/python -m bench.faults [--points 200] [--seed 1] [--only COMMAND]

A point is one step of `ingest`, `correct`, `rebuild`, `backup` or `publish`: just before or after a file is flushed
or renamed, a statement that writes to a database, or a report of progress. There the command and its workers
are sent SIGKILL. Then each reading command must give the true answer or say what to run, and the archive, once the
command has been run again, must export as one that was never stopped.
"""

from bench.faults.trials import COMMANDS, Trial, state, trials

__all__ = ["COMMANDS", "Trial", "state", "trials"]
