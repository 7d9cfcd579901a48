"""The failures that a caller's own arguments can cause."""

from collections.abc import Collection


class WrongUsage(ValueError):
    """The options make no sense, alone or together."""


class NotFound(LookupError):
    """The archive has no such game, issue or zine, or several that fit. The message offers the nearest."""


def require_choice(what: str, chosen: str | None, choices: Collection[str]) -> None:
    """Raise WrongUsage, listing the choices, if something else was chosen."""
    if chosen and chosen not in choices:
        shown = chosen[:100].encode(errors="replace").decode().strip()
        raise WrongUsage(f"There is no {what} '{shown}'. Choose from {', '.join(choices)}.")
