"""Opens an engine by its name, and says how to install one that is missing."""

from importlib.util import find_spec
from pathlib import Path

from corpus.errors import ArchiveError, how_to_install
from search.engine import Engine


class MissingEngine(ArchiveError):
    """Tantivy is an optional extra."""


def require(name: str) -> None:
    """Raise MissingEngine unless this engine is installed."""
    if not find_spec(name):
        raise MissingEngine(
            f"The {name} search engine is not installed. {how_to_install(name)} "
            "Or use the default engine: `dipzine reindex --engine whoosh`."
        )


def open_engine(name: str, folder: Path, *, create: bool = False, unseen: int = 0) -> Engine:
    """`unseen` has the flags of the words that searches are not to find."""
    require(name)
    if name == "tantivy":
        from search.tantivy_engine import TantivyEngine

        return TantivyEngine(folder, create=create, unseen=unseen)
    from search.whoosh_engine import WhooshEngine

    return WhooshEngine(folder, create=create, unseen=unseen)
