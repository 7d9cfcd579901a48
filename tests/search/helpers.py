"""Archives whose pages go straight into the catalogue, which is much quicker than an ingest."""

from corpus.catalogue import PageText
from corpus.folder import Folder
from dipzine.keys import key_of
from dipzine.pipeline import indexing
from dipzine.pipeline.batch import Batch
from dipzine.pipeline.workers import Workers
from dipzine.queries import searching
from extract.source import IssueRef
from ingest.options import ReadOptions
from ingest.pages import Origin


def put(folder, name, text, year=None):
    """`name` is a title and a number, as in bowsprit-1, and is the document's id too."""
    zine, _, number = name.partition("-")
    pages = [PageText(n, name, n, Origin.OCR, None, page) for n, page in enumerate(text.split("\f"), 1)]
    with folder.writing(), folder.catalogue(create=True) as catalogue:
        catalogue.put_document(name, name, key_of(text), pages)
        catalogue.identify({name: IssueRef(zine.title(), number, year)}, {})


def update(folder, progress=None, **options):
    with folder.catalogue() as catalogue:
        indexing.update_index(Batch(folder, ReadOptions(), Workers(1), progress), catalogue, **options)


def indexed(path, engine, texts, years=None):
    folder = Folder(path)
    for name, text in texts.items():
        put(folder, name, text, (years or {}).get(name))
    update(folder, engine=engine)
    return folder


def found(folder, query="", **options):
    return [hit.source.file for hit in searching.search(folder, query, **options).hits]
