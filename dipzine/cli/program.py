"""All the commands, put together."""

from dipzine.cli.commands import desk, maintenance, searching, serving
from dipzine.cli.commands.records import app

__all__ = ["app"]

for module in (searching, serving, desk, maintenance):
    module.register(app)
