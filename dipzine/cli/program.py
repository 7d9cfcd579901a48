"""All the commands, put together."""

from dipzine.cli import desk, keeping, searching, serving
from dipzine.cli.record_commands import app

__all__ = ["app"]

for module in (searching, serving, desk, keeping):
    module.register(app)
