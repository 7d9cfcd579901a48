"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import gc
import io
import os
import signal
import sys

from dipzine.cli.status import Exit


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that workers are stopped, as on Ctrl-C.
    gc.set_threshold(50_000)  # Imports and the catalogue make many small records, and few cycles.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files get UTF-8 whatever the system's code page; a console shows what it can.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        from dipzine.cli.program import app

        app(prog_name="dipzine")
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
