"""Turns a ZIP, a mailbox, a message or a portfolio into the inputs that it holds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dipzine.pipeline.inputs import Input, Inputs, Offered, sort_inputs
from dipzine.progress import Problem
from dipzine.wording import readable
from extract.mastheads.file_names import read_file_name
from ingest.containers.unpacking import Unpacked


def inputs_within(container: Input, unpacked: Unpacked, *, pages: bool) -> Inputs:
    """The container counts as a folder, named as it is less its extension."""
    files = [Offered(each.path, container.path.joinpath(*each.place)) for each in unpacked.members if each.path]
    inputs = sort_inputs(files, lambda images: pages or _are_pages(images))
    *folders, name = container.place

    def placed(input: Input) -> Input:
        inner = input.path.relative_to(container.path).parts
        is_only_its_pages = not inner or (len(inputs.found) == 1 and input.files[1:] and _is_numbered(name))
        return replace(input, sent_as=(*folders, name) if is_only_its_pages else (*folders, Path(name).stem, *inner))

    refused = [each for each in unpacked.members if not each.path]
    problems = [Problem(readable(container.path.joinpath(*each.place)), each.refusal) for each in refused]
    return Inputs([placed(input) for input in inputs.found], inputs.passed_over, problems, pages)


def _are_pages(images: Sequence[Offered]) -> bool:
    """Images that were packed together are one issue, unless each is named as an issue and their folder is not."""
    clues = [read_file_name(image.shown.name) for image in images]
    numbers = {clue.number for clue in clues if clue.title and clue.number}
    return len(numbers) < len(images) or _is_numbered(images[0].shown.parent.name)


def _is_numbered(name: str) -> bool:
    clue = read_file_name(name)
    return bool(clue.title and clue.number)
