"""Trains both models and writes their weights beside the code that uses them.

python -m bench.learning [sections] [fields]
python -m bench.learning --check     trains without a quarter of the layouts, and scores on those alone
python -m bench.learning --show 3    prints the issue that this seed makes up
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import pycrfsuite

from bench.learning.issues import Issue, every_layout, make_issue, most_layouts, other_layouts
from extract.records.tagging.field_features import field_features
from extract.records.tagging.labels import Kind, Tag
from extract.records.tagging.models import WEIGHTS, Model
from extract.records.tagging.sections import section_features
from extract.records.tagging.tokens import tokenise

Example = tuple[list[list[str]], list[str]]
ISSUES = {"sections": 3500, "fields": 1400}
# Features are dropped at random, so that no model leans on one that a real page may lack.
DROPPED = {"sections": 0.3, "fields": 0.2}
_UNTAGGED = (Kind.REPORT, Kind.PRESS, Kind.OTHER_GAME)


def section_examples(issue: Issue, rng: random.Random) -> Iterator[Example]:
    passages = issue.passages
    yield section_features(passages), [issue.kind_of(passage).value for passage in passages]


def field_examples(issue: Issue, rng: random.Random) -> Iterator[Example]:
    """Each section, now and then under the wrong kind, as the classifier will sometimes give it."""
    for kind, group in groupby(issue.passages, key=issue.kind_of):
        if kind in _UNTAGGED and rng.random() < 0.7:
            continue
        mistaken = kind in _UNTAGGED or rng.random() < 0.2
        told = rng.choice((Kind.ARTICLE, Kind.LETTER, Kind.DIRECTORY, Kind.OPENINGS, Kind.POLL)) if mistaken else kind
        tokens = tokenise(list(group))
        # A line's end is inside a field only if both its neighbours are.
        tags = [issue.tags[token.start - (token.start == token.end)].value for token in tokens]
        yield field_features(tokens, told), tags


EXAMPLES = {"sections": section_examples, "fields": field_examples}


def _is_kept(feature: str, name: str, rng: random.Random) -> bool:
    """What leads into a list is all that tells some lists apart, so it is always kept."""
    return feature.startswith("lead") or rng.random() > DROPPED[name]


def train(name: str, path: Path, layouts) -> None:
    rng = random.Random(name)
    settings = {"c1": 0.05, "c2": 4.0, "max_iterations": 70, "feature.minfreq": 4, "feature.possible_transitions": True}
    trainer = pycrfsuite.Trainer("lbfgs", settings, verbose=False)
    for _ in range(ISSUES[name]):
        for rows, labels in EXAMPLES[name](make_issue(rng, layouts), rng):
            trainer.append([[each for each in row if _is_kept(each, name, rng)] for row in rows], labels)
    trainer.train(str(path))


def check(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        train(name, Path(folder, "held-out.crf"), most_layouts)
        trained = Model(Path(folder, "held-out.crf").read_bytes())
    rng, pairs = random.Random("check"), Counter()
    for _ in range(150):
        for rows, labels in EXAMPLES[name](make_issue(rng, other_layouts), rng):
            pairs.update(zip(labels, trained.label(rows), strict=True))
    for label in Kind if name == "sections" else Tag:
        true, said = (sum(number for pair, number in pairs.items() if pair[side] == label) for side in (0, 1))
        right = pairs[label, label]
        print(f"{name:9} {label:11} {right / max(true, 1):4.0%} found {right / max(said, 1):4.0%} right, of {true}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("models", nargs="*", default=list(EXAMPLES))
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--show", type=int, metavar="SEED")
    args = parser.parse_args()
    if args.show is not None:
        print(make_issue(random.Random(args.show)).text)
        return
    for name in args.models:
        start = time.process_time()
        if args.check:
            check(name)
        else:
            train(name, WEIGHTS / f"{name}.crf", every_layout)
        print(f"{name}: {time.process_time() - start:.0f} s of processor time")


if __name__ == "__main__":
    main()
