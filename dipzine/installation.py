"""Where dipzine's packages are, and whether a user's own file hides one of them."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

# What the library imports. Only the commands `serve` and `publish` also import `api`.
PACKAGES = ("adjudicator", "corpus", "dipzine", "extract", "ingest", "link", "replay", "search")
ROOT = Path(__file__).parents[__name__.count(".")]


class HiddenPackage(ImportError):
    """Python would import another file in place of one of dipzine's packages."""


def require_own_packages(names: Iterable[str] = PACKAGES) -> None:
    """Raise HiddenPackage, naming the file in the way, unless each of these names means our package."""
    for name in names:
        spec = find_spec(name)
        if not spec or not spec.origin:
            continue
        found = Path(spec.origin).resolve()
        if found.parent != (ROOT / name).resolve():
            in_the_way = found.parent if spec.submodule_search_locations else found
            raise HiddenPackage(f"{in_the_way} hides dipzine's own package '{name}'. Rename it, or move it elsewhere.")
