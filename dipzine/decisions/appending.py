"""Adds a decision to the log, once."""

import msgspec

from corpus.changes import Correction, Decision, Details, Review, SetAside, Withholding
from corpus.folder import Folder


def append_once(folder: Folder, entry: Decision) -> Decision:
    """Append the entry, unless the log says the same already. Returns the entry that is in the log."""
    folder.check()
    folder.require_whole_log()
    log = folder.decisions.entries()
    # A withholding holds until it is undone. The others may have been overruled by any later entry.
    earlier = log if isinstance(entry, Withholding) else log[-1:]
    if isinstance(entry, Correction | Details | Review | SetAside | Withholding):
        for other in earlier:
            if msgspec.structs.replace(entry, at=other.at) == other:
                return other
    folder.decisions.append(entry)
    return entry
