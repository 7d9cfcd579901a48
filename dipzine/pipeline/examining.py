"""Looks over the files that are offered: hashes each, counts its pages, and opens those that hold others."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from corpus.decisions import Part, document_id
from corpus.originals import sha256_of
from corpus.page_store import Contents
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.inputs import Input, Inputs
from dipzine.pipeline.page_jobs import survey_part
from dipzine.pipeline.workers import Crash
from dipzine.progress import Stage
from dipzine.wording import counted
from ingest.errors import UnreadableFile, as_unreadable
from ingest.options import ReadOptions

if TYPE_CHECKING:
    from ingest.containers.unpacking import Unpacker

_DEEPEST = 8


@dataclass(frozen=True, slots=True)
class Examined:
    """`contents` has one entry a part, and is empty for a document that the archive already holds.

    `container` is the file that was offered, if this one was inside it.
    """

    input: Input
    parts: tuple[Part, ...]
    contents: tuple[Contents, ...] = ()
    container: Input | None = None

    @property
    def pages(self) -> int:
        return sum(contents.pages for contents in self.contents)

    @property
    def scanned(self) -> int:
        return sum(len(contents.scanned) for contents in self.contents)


def examine(batch: Batch, inputs: Inputs, known: Container[str]) -> Iterator[Examined]:
    """Hash each input, and count the pages of those not `known`. One that cannot be read becomes a problem instead.

    The files of a container last only until the next is asked for.
    """
    containers: list[Examined] = []
    yield from _documents(batch, inputs, known, containers)
    for container in containers:
        from ingest.containers.unpacking import Unpacker

        with TemporaryDirectory(prefix="dipzine-") as scratch:
            within = _opened(batch, container, known, Unpacker(Path(scratch), batch.options), inputs.pages, _DEEPEST)
            yield from (replace(examined, container=container.input) for examined in within)


def _documents(batch: Batch, inputs: Inputs, known: Container[str], containers: list[Examined]) -> Iterator[Examined]:
    """The inputs that hold no other files. The rest are added to `containers`."""
    for problem in inputs.passed_over:
        batch.pass_over(problem)
    new = []
    for input in batch.counted(Stage.CHECKING_FILES, inputs.found):
        try:
            with as_unreadable():
                if len(input.files) == 1:  # Refused at once, without hashing it all.
                    batch.options.limits.check_size(input.files[0].stat().st_size)
                parts = tuple(map(partial(_part, batch, input), input.files, input.names))
        except UnreadableFile as error:
            batch.refuse(input, error.cause)
            continue
        if document_id(parts) in known:
            yield Examined(input, parts)
        else:
            new.append(Examined(input, parts))
    surveys = batch.workers.run(partial(_survey, batch.options), new)
    for examined, result in batch.counted(Stage.STORING_FILES, surveys, len(new)):
        if result is None:
            containers.append(examined)
        elif isinstance(result, Crash):
            batch.refuse(examined.input, result.cause)
        else:
            yield result


def _opened(
    batch: Batch, container: Examined, known: Container[str], unpacker: "Unpacker", pages: bool, depth: int
) -> Iterator[Examined]:
    """All that a container holds. It comes last itself, so that a stopped ingest does not take it for finished."""
    from dipzine.pipeline.containers import inputs_within

    try:
        if not depth:
            raise UnreadableFile(f"it is packed more than {_DEEPEST} deep; unpack it")
        unpacked = unpacker.unpack(container.input.files[0], container.parts[0].name)
    except UnreadableFile as error:
        batch.refuse(container.input, error.cause)
        return
    inputs, inner = inputs_within(container.input, unpacked, pages=pages), list[Examined]()
    batch.mended(container.input)
    for problem in inputs.problems:
        batch.refuse(Input(Path(problem.name), ()), problem.cause)
    yield from _documents(batch, inputs, known, inner)
    for each in inner:
        yield from _opened(batch, each, known, unpacker, pages, depth - 1)
    if unpacked.has_own_text:
        if isinstance(result := _counted(batch.options, container), Crash):
            batch.refuse(container.input, result.cause)
        else:
            yield result


def _part(batch: Batch, input: Input, file: Path, name: str) -> Part:
    """A file's part, with the other engine's reading that came beside it if that can be used."""
    if not (other := input.other_ocr.get(file)):
        return Part(sha256_of(file), name)
    from ingest.files.ocr_files import count_pages

    try:
        theirs = count_pages(other.file, batch.options.limits)
        if theirs != (ours := survey_part(file, batch.options, name).pages):
            raise UnreadableFile(f"it has {counted(theirs, 'page')}, and its scan has {ours}")
    except UnreadableFile as error:
        batch.refuse(Input(Path(other.shown), ()), f"its OCR was not used: {error.cause}")
        return Part(sha256_of(file), name)
    batch.mended(Input(Path(other.shown), ()))
    return Part(sha256_of(file), name, sha256_of(other.file))


def _survey(options: ReadOptions, examined: Examined) -> Examined | Crash | None:
    """None for a container."""
    from ingest.containers.unpacking import is_container

    file, *others = examined.input.files
    return None if not others and is_container(file, examined.parts[0].name, options) else _counted(options, examined)


def _counted(options: ReadOptions, examined: Examined) -> Examined | Crash:
    found: list[Contents] = []
    refusals = []
    for file, part in zip(examined.input.files, examined.parts, strict=True):
        try:
            found.append(survey_part(file, options, part.name))
        except UnreadableFile as error:
            # One bad image among the pages of an issue becomes a failed page.
            found.append(Contents(1, (1,)))
            refusals.append(error.cause)
    if len(refusals) == len(found):
        return Crash(refusals[0])
    return replace(examined, contents=tuple(found))
