"""What a search costs, beside stock Whoosh with its own highlighter on the same text. Times are the processor's.

    python -m bench.search [--archive FOLDER] [--tantivy]

Without an archive, it makes one of the real issues in ../shared, or else of a generated hobby. Every search, ours or
the peer's, opens the index and gives a total and twenty snippets. The peer has a document for each page.
"""

import argparse
import random
import shutil
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from starlette.testclient import TestClient
from whoosh import fields, index, qparser

from api.app import create_app
from bench import hobby
from bench.commands import REAL_ISSUES
from corpus.folder import Folder
from dipzine import Archive
from search.words import terms

QUERIES = 15
DENSE_WORDS = 15_000


def milliseconds(calls: Iterable[Callable[[], object]]) -> list[float]:
    times = []
    for call in calls:
        start = time.process_time()
        call()
        times.append(1000 * (time.process_time() - start))
    return times


def page_texts(archive: Archive) -> list[str]:
    with Folder(archive.path).catalogue() as catalogue:
        return [page.text for issue in catalogue.issues() for page in catalogue.pages(issue.id)]


def queries(archive: Archive, texts: Sequence[str]) -> dict[str, list[str]]:
    """Words and phrases are drawn from the pages, so common ones are asked for as often as they are printed."""
    chance = random.Random(1)
    drawn = [terms(text) for text in chance.choices(texts, k=QUERIES)]
    words = [chance.choice([word for word in text if len(word) > 4]) for text in drawn]
    phrases = [chance.choice([f'"{a} {b}"' for a, b in pairwise(t) if min(len(a), len(b)) > 3]) for t in drawn]
    people = archive.people()
    named = chance.choices(people, [person.appearances for person in people], k=QUERIES)
    surnames = [terms(person.name)[-1] for person in named]
    both = [f"{surname} {word}" for surname, word in zip(surnames, words, strict=True)]
    return {"A word": words, "A phrase": phrases, "A surname": surnames, "A surname and a word": both}


def stock_index(texts: Iterable[str], folder: Path) -> None:
    folder.mkdir()
    with index.create_in(str(folder), fields.Schema(text=fields.TEXT(stored=True))).writer(limitmb=512) as writer:
        for text in texts:
            writer.add_document(text=text)


def stock_search(folder: Path, text: str) -> object:
    """As its manual has it. Its highlighter then reads only the first 32,768 characters of a page."""
    with index.open_dir(str(folder)).searcher() as searcher:
        results = searcher.search(qparser.QueryParser("text", searcher.schema).parse(text), limit=20)
        return len(results), [hit.highlights("text") for hit in results]


def compare(archive: Archive, stock: Path, asked: dict[str, list[str]]) -> None:
    site = TestClient(create_app(archive), base_url="http://localhost")
    site.get("/search?q=the").raise_for_status()
    searches = (partial(stock_search, stock), archive.search, lambda text: site.get("/search", params={"q": text}))
    rows = {
        kind: [milliseconds(partial(search, text) for text in texts) for search in searches]
        for kind, texts in asked.items()
    }
    rows["All"] = [[ms for times in column for ms in times] for column in zip(*rows.values(), strict=True)]
    print(f"{'Median ms':<24}{'stock Whoosh':>14}{'ours':>8}{'ratio':>8}{'site, with facets':>20}{'its slowest':>14}")
    for kind, times in rows.items():
        peer, ours, page = map(median, times)
        print(f"{kind:<24}{peer:>14.0f}{ours:>8.0f}{ours / peer:>8.2f}{page:>20.0f}{max(times[2]):>14.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--archive", type=Path, help="one that is made already")
    parser.add_argument("--tantivy", action="store_true", help="also try a copy with that engine")
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        archive = Archive(given.archive or scratch / "archive")
        if not given.archive:
            archive.ingest(REAL_ISSUES if REAL_ISSUES.is_dir() else hobby.write_issues(scratch / "in", 90, DENSE_WORDS))
        texts = page_texts(archive)
        print(f"{len(texts):,} pages, {sum(map(len, texts)):,} characters")
        stock_index(texts, scratch / "stock")
        compare(archive, scratch / "stock", asked := queries(archive, texts))
        if given.tantivy:
            other = Archive(shutil.copytree(archive.path, scratch / "tantivy"))
            other.reindex(engine="tantivy")
            print("On Tantivy")
            compare(other, scratch / "stock", asked)


if __name__ == "__main__":
    main()
