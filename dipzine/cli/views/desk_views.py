"""The review queue, a page, the log and tokens on the terminal."""

from collections.abc import Sequence

from dipzine.cli.terminal import say, table, text
from dipzine.queries.batches import Manifest
from dipzine.queries.changes import Change
from dipzine.queries.review_queue import QueueItem
from dipzine.server.access import Token
from dipzine.wording import counted, local_time, printable
from ingest.pages import MarkKind, Page


def show_queue(items: Sequence[QueueItem]) -> None:
    for item in items:
        say((item.id, "cyan"), f"  {item.kind}  ", (item.title, "bold"))
        say(item.message, indent=2)
        for source in item.sources:
            say((f"{source.file}, page {source.page}, line {source.line}", "dim"), indent=2)
        say()
    say(f"{counted(len(items), 'item')} to review." if items else "Nothing waits for review.")


def show_page(page: Page) -> None:
    if page.failure:
        say(f"It could not be read: {page.failure}.")
    for number, line in enumerate(page.lines, 1):
        print(f"{number:4}  {printable(line.text)}".rstrip())
        marks = [mark for mark in line.marks if mark.kind is MarkKind.UNDERLINE and mark.confidence >= 0.5]
        if marks:
            ruled = (any(mark.start <= at < mark.end for mark in marks) for at in range(len(line.text)))
            print(f"      {''.join('^' if under else ' ' for under in ruled)}".rstrip())


def show_changes(changes: Sequence[Change]) -> None:
    rows = (
        (c.id, local_time(c.at), text(("(undone) " * c.undone, "yellow"), c.summary, f" ({c.note})" * bool(c.note)))
        for c in changes
    )
    table((">Id", ">When", "Change"), rows)
    if not changes:
        say("Nothing has been changed.")


def show_batches(batches: Sequence[Manifest]) -> None:
    rows = ((b.id, local_time(b.at), text(("(undone) " * b.undone, "yellow"), b.summary)) for b in batches)
    table((">Id", ">When", "Batch"), rows)
    if not batches:
        say("There are no batches.")


def show_manifest(batch: Manifest) -> None:
    say((batch.name, "bold"), f", {local_time(batch.at)}. ", "It is undone." if batch.undone else "")
    rows = (
        (f.path, f.id[:12], "added" if f.new else "; ".join(f.changes) or "held already", f.donor, f.terms, f.box)
        for f in batch.files
    )
    table(("File", "Id", "What was done", "Donor", "Terms", "Box"), rows)
    if not batch.undone:
        say((f"To undo it: dipzine undo {batch.id}", "dim"))


def show_tokens(tokens: Sequence[Token]) -> None:
    table(("Id", "Name", "Made"), ((token.id, token.name, local_time(token.made)) for token in tokens))
    if not tokens:
        say("There are no tokens.")
