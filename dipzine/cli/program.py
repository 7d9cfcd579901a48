"""All the commands, put together."""

from dipzine.cli.commands import curating, desk, maintenance, register, searching, serving
from dipzine.cli.commands.records import app

__all__ = ["app"]

for module in (register, searching, serving, desk, curating, maintenance):
    module.register(app)
