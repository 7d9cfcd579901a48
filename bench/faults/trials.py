"""Each command's starting point, the kill, and the checks that follow."""

import io
import random
import shutil
import signal
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from api.publishing import UNFINISHED, publish
from bench.faults.answers import Place, answers, ask, site_hash, untruths
from bench.faults.victim import Step, run_until
from corpus.bags import is_bag
from corpus.folder import Folder
from dipzine import Archive, ArchiveError, IngestReport
from dipzine.pipeline.to_do import is_unfinished
from dipzine.progress import OnProgress

COMMANDS = ("ingest", "correct", "rebuild", "backup", "publish")
_CORRECTION = {"issue": "Marmalade Gazette 1", "page": 1, "was": "A Bud-Ser", "text": "A Bud-Rum"}


@dataclass(frozen=True)
class Trial:
    command: str
    step: int
    stage: str
    faults: list[str]


def state(archive: Archive) -> tuple[str, list[tuple[str, int]]]:
    archive.export_json(stream := io.StringIO())
    return stream.getvalue(), sorted((hit.source.sha256, hit.source.page) for hit in archive.search("the").hits)


def trials(
    scratch: Path, files: list[Path], points: int, seed: int, commands: Sequence[str] = ("ingest",)
) -> Iterator[Trial]:
    """The points are dealt to the commands in turn, and to each command's stages in turn.

    Every other ingest starts a new archive. The rest of the archives hold a withheld issue, and have been published.
    """
    rng = random.Random(seed)
    scenes: dict[tuple[str, bool], _Scene] = {}
    for point in range(points):
        command = commands[point % len(commands)]
        is_first = command == "ingest" and point // len(commands) % 2 == 0
        if (command, is_first) not in scenes:
            scenes[command, is_first] = _Scene(scratch / f"{command}-{is_first}", command, files, is_first, rng)
        yield scenes[command, is_first].trial()


def _act(command: str, place: Place, files: list[Path], progress: OnProgress | None) -> object:
    archive = Archive(place.archive)
    if command == "ingest":
        return archive.ingest(files, progress=progress, workers=2)
    if command == "correct":
        return archive.correct(**_CORRECTION)
    if command == "rebuild":
        return archive.rebuild(progress=progress, workers=2)
    if command == "backup":
        return archive.backup(place.bag, progress=progress)
    return publish(archive, place.site, progress=progress)


class _Scene:
    """One command with its starting point, and the true answers before it and after."""

    def __init__(self, root: Path, command: str, files: list[Path], is_first: bool, rng: random.Random) -> None:
        self._root, self._command, self._files, self._rng = root, command, files, rng
        self._start = Place(root / "start")
        self._start.root.mkdir(parents=True)
        self._pages_held = 0 if is_first else self._prepare()
        whole = self._copy(self._start, "whole")
        _, steps = run_until(0, partial(_act, command, whole, files), root / "steps")
        stages = defaultdict(list)
        for step in steps:
            stages[step.stage].append(step.number)
        self._stages = rng.sample(list(stages.values()), len(stages))
        self._expected, self._after = state(Archive(whole.archive)), answers(whole, rng)
        self._pages = sum(issue.pages for issue in Archive(whole.archive).issues())
        before = self._copy(self._start, "before")
        if is_first:
            Archive(before.archive).ingest()
        self._before = answers(before, rng)

    def _prepare(self) -> int:
        """Fill and publish the archive. Returns how many pages it holds."""
        archive = Archive(self._start.archive)
        archive.ingest(self._files[:2] if self._command == "ingest" else self._files)
        if self._command == "publish":  # So that there are pages to delete.
            publish(archive, self._start.site)
        archive.withhold(issue="Marmalade Gazette 2")
        if self._command != "publish":
            publish(archive, self._start.site)
        return sum(issue.pages for issue in archive.issues())

    def _copy(self, place: Place, name: str) -> Place:
        shutil.rmtree(self._root / name, ignore_errors=True)
        return Place(shutil.copytree(place.root, self._root / name))

    def trial(self) -> Trial:
        self._stages.append(choices := self._stages.pop(0))
        fatal = choices.pop(self._rng.randrange(len(choices)))
        self._stages = [stage for stage in self._stages if stage]
        killed = self._copy(self._start, "killed")
        status, steps = run_until(fatal, partial(_act, self._command, killed, self._files), self._root / "steps")
        faults = [] if status == -signal.SIGKILL else [f"it was not killed, but ended with {status}"]
        faults += self._misreported(self._copy(killed, "asked"))
        faults += self._left_wrong(killed, steps[-1])
        return Trial(self._command, fatal, steps[-1].stage, faults)

    def _misreported(self, place: Place) -> Iterator[str]:
        folder, site = Folder(place.archive), site_hash(place.site)
        verified = ask(place, "verify")
        if folder.exists() and verified.status:
            yield f"damage after the kill: {verified.said}"
        if folder.has_catalogue() and is_unfinished(folder) and not verified.advises:
            yield "`verify` did not tell of the unfinished work"
        is_whole = site in (site_hash(self._start.site), self._after["publish",].said)
        if not is_whole and not (place.site / UNFINISHED).exists():
            yield "the site is half written, and does not say so"
        has_logged = folder.decisions.snapshot() != Folder(self._start.archive).decisions.snapshot()
        truths = {"ingest": [self._before, self._after], "correct": [self._after if has_logged else self._before]}
        yield from untruths(answers(place, self._rng), truths.get(self._command, [self._after]), site)
        if self._command == "backup":
            with suppress(ArchiveError):
                yield from self._wrongly_restored(place)

    def _left_wrong(self, place: Place, last: Step) -> Iterator[str]:
        """Run the command again, unless it had done its part, and compare with one that was never stopped."""
        archive = Archive(place.archive)
        has_corrected = self._command == "correct" and any(c.kind == "correction" for c in archive.changes())
        if not has_corrected and not is_bag(place.bag):
            report = _act(self._command, place, self._files, None)
            most = self._pages - self._pages_held - last.finished
            if isinstance(report, IngestReport) and (report.problems or report.pages_read > most):
                yield f"read {report.pages_read} pages again, with the problems {report.problems}"
        if self._command == "backup":
            yield from self._wrongly_restored(place)
        if state(archive) != self._expected or archive.verify().flaws:
            yield "it did not end as an archive that was never stopped"
        if self._command != "backup" and ask(place, "publish") != self._after["publish",]:
            yield "its site is not that of an archive that was never stopped"

    def _wrongly_restored(self, place: Place) -> Iterator[str]:
        restored = Archive(place.root / "restored")
        if restored.restore(place.bag).problems or state(restored) != self._expected:
            yield "the backup does not restore the archive"
