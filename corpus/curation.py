"""The log's entries that put right what was derived, and the one that says whom a collector should tell."""

from corpus.changes import Decision


class Contact(Decision, frozen=True, tag="contact"):
    """Whom a collector should tell, and how. With no `text`, nobody is named."""

    text: str | None = None


CURATIONS = (Contact,)
