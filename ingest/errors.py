"""The expected ways in which reading fails. Light enough to import anywhere."""


class UnreadableFile(Exception):
    """The file is empty, truncated, mislabelled, locked or over a limit. The caller adds the file's name."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class MissingProgram(Exception):
    """Tesseract, or one of its languages, is not installed. The message has the command that installs it."""
