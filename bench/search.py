"""Searches through `dipzine.queries.searching.search`: beside stock Whoosh on 5,000 pages, and with Tantivy on 300,000.

    .venv/bin/python -m bench.search [--pages N] [--keep FOLDER] [small] [large]

Times are the processor's, so a busy machine changes them little. Every search, ours or the peer's, opens the index and
gives a total and twenty snippets. `--keep` keeps the generated archives, and uses those that are there.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from whoosh import fields, index, qparser, query, sorting

from bench.search_pages import ISSUES_A_ZINE, PAGES_AN_ISSUE, InventedZines
from corpus.folder import Folder
from dipzine.pipeline import indexing
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.workers import Workers
from dipzine.queries import searching
from ingest.options import ReadOptions

SMALL, QUERIES = 5000, 21
FACETS = ("zine", "year", "player", "game", "kind")
Asked = dict[str, list[tuple[str, dict[str, object]]]]


def milliseconds(calls: Iterable[Callable[[], object]]) -> list[float]:
    times = []
    for call in calls:
        start = time.process_time()
        call()
        times.append(1000 * (time.process_time() - start))
    return times


def queries(zines: InventedZines, pages: int) -> Asked:
    """Words and phrases are drawn from the pages, so common ones are asked for as often as they are printed."""
    chance = random.Random(1)
    issues = [chance.randrange(pages // PAGES_AN_ISSUE) for _ in range(QUERIES)]
    drawn = [chance.choice(list(zines.pages(issue))) for issue in issues]
    texts = [page.text.lower().split() for page in drawn]
    words = [chance.choice([word for word in text if len(word) > 3]) for text in texts]
    pairs = [chance.choice([f'"{a} {b}"' for a, b in pairwise(t) if min(len(a), len(b)) > 3]) for t in texts]
    return {
        "word": [(word, {"exact": True}) for word in words],
        "phrase": [(pair, {"exact": True}) for pair in pairs],
        "tolerant word": [(page.names[0].split()[1].lower(), {}) for page in drawn],
        "tolerant phrase": [(pair, {}) for pair in pairs],
        "faceted": [(word, {"exact": True, "facets": True}) for word in words],
        "faceted, in one zine": [
            (word, {"exact": True, "facets": True, "zine": zines.zine(issue)})
            for word, issue in zip(words, issues, strict=True)
        ],
    }


def archive(zines: InventedZines, root: Path, pages: int, engine: str) -> Folder:
    folder = Folder(root / f"{engine}-{pages}")
    if not folder.exists():
        with folder.writing(), folder.catalogue(create=True) as catalogue:
            zines.fill(catalogue, pages)
        (spent,) = milliseconds([partial(indexing.reindex, folder, engine=engine)])
        size = sum(path.stat().st_size for path in folder.index.rglob("*"))
        print(f"{engine}, {pages:,} pages: indexed in {spent / 1000:.0f} s, {size / 1e6:.0f} MB", flush=True)
    return folder


def ours(folder: Folder, asked: Asked) -> dict[str, list[float]]:
    searching.search(folder, "the")  # A server has its modules and Whoosh's labels loaded.
    return {
        kind: milliseconds(partial(searching.search, folder, text, **options) for text, options in each)
        for kind, each in asked.items()
    }


def adding(zines: InventedZines, folder: Folder) -> float:
    """The median cost of indexing one more issue."""
    batch, times = Batch(folder, ReadOptions(), Workers(1)), []
    with folder.catalogue() as catalogue:
        indexing.update_index(batch, catalogue)
        for _ in range(9):
            id, _ = zines.put_issue(catalogue, len(catalogue.document_keys()))
            times += milliseconds([partial(indexing.update_index, batch, catalogue, only=[id])])
    return statistics.median(times)


def stock_index(zines: InventedZines, folder: Path) -> None:
    folder.mkdir()
    schema = fields.Schema(
        text=fields.TEXT(stored=True),
        player=fields.KEYWORD(commas=True, stored=True),
        **{name: fields.ID(sortable=True) for name in FACETS if name != "player"},
    )
    with index.create_in(str(folder), schema).writer(limitmb=512) as writer:
        for issue in range(SMALL // PAGES_AN_ISSUE):
            ref = zines.ref(issue)
            for page in zines.pages(issue):
                labels = {"player": ",".join(page.names), "game": page.game or "-", "kind": page.kind}
                writer.add_document(text=page.text, zine=ref.zine, year=str(ref.year), **labels)


def stock_search(folder: Path, text: str, options: dict[str, object]) -> object:
    """As its manual has it. The fuzzy term has the defaults, one slip after the first letter, so it does less."""
    with index.open_dir(str(folder)).searcher() as searcher:
        wanted = qparser.QueryParser("text", searcher.schema).parse(text)
        groups = {name: sorting.FieldFacet(name, maptype=sorting.Count) for name in FACETS if name != "player"}
        groups["player"] = sorting.StoredFieldFacet("player", True, lambda names: names.split(","), sorting.Count)
        results = searcher.search(
            wanted if options.get("exact") else query.FuzzyTerm("text", text),
            limit=20,
            filter=query.Term("zine", options["zine"]) if "zine" in options else None,
            groupedby=groups if options.get("facets") else None,
        )
        return len(results), [hit.highlights("text", top=1) for hit in results]


def small(zines: InventedZines, root: Path) -> None:
    asked, stock = queries(zines, SMALL), root / "stock"
    if not stock.exists():
        print(f"stock Whoosh: indexed in {milliseconds([partial(stock_index, zines, stock)])[0] / 1000:.0f} s")
    folders = [archive(zines, root, SMALL, engine) for engine in ("whoosh", "tantivy")]
    times = [ours(folder, asked) for folder in folders]
    print(f"\n{SMALL:,} pages, median ms{'stock Whoosh':>16}{'on Whoosh':>16}{'on Tantivy':>16}")
    for kind, each in asked.items():
        medians = [statistics.median(own[kind]) for own in times]
        if kind == "tolerant phrase":  # Stock Whoosh has none.
            print(f"{kind:<22}{'':>16}", *(f"{own:>7.0f}{'':8}" for own in medians))
            continue
        peer = statistics.median(milliseconds(partial(stock_search, stock, *one) for one in each))
        print(f"{kind:<22}{peer:>16.0f}", *(f"{own:>7.0f} ({peer / own:4.1f}x)" for own in medians), flush=True)
    for folder in folders:
        print(f"{folder.root.name}: one more issue in {adding(zines, folder):.0f} ms")
    for engine in ("whoosh", "tantivy"):
        folder = archive(zines, root, PAGES_AN_ISSUE * ISSUES_A_ZINE, engine)
        print(f"{folder.root.name}: one more issue in {adding(zines, folder):.0f} ms")


def large(zines: InventedZines, root: Path, pages: int) -> None:
    folder, asked = archive(zines, root, pages, "tantivy"), queries(zines, pages)
    common = zines.words[:32]
    asked["a person, the first time"] = [("", {"player": name}) for name in zines.people[8:13]]
    asked["very broad, faceted"] = [
        (text, {"facets": True})
        for text in (
            " OR ".join(f'"{a} {b}"' for a, b in zip(common[::2], common[1::2], strict=True)),
            "*an* *er* *in* *st*",
            '"of the"',
        )
    ]
    print(f"\n{pages:,} pages on Tantivy, ms{'median':>10}{'slowest':>10}")
    for kind, times in ours(folder, asked).items():
        print(f"{kind:<28}{statistics.median(times):>10.0f}{max(times):>10.0f}", flush=True)
    print(f"one more issue in {adding(zines, folder):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["small", "large"])
    parser.add_argument("--pages", type=int, default=300_000)
    parser.add_argument("--keep", type=Path)
    given, zines = parser.parse_args(), InventedZines()
    with TemporaryDirectory() as scratch:
        root = given.keep or Path(scratch)
        root.mkdir(parents=True, exist_ok=True)
        if "small" in given.parts:
            small(zines, root)
        if "large" in given.parts:
            large(zines, root, given.pages)


if __name__ == "__main__":
    main()
