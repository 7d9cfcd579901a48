"""All the commands, put together."""

from dipzine.cli import desk, searching, serving
from dipzine.cli.record_commands import app

__all__ = ["app"]

for module in (searching, serving, desk):
    module.register(app)
