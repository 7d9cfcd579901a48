"""The stage that tells which paragraphs of each issue are notices that its zine repeats."""

from collections import defaultdict

from corpus.catalogue import Catalogue
from dipzine.keys import key_of
from dipzine.pipeline.code_hashes import code_of
from extract.records.kinds import Paragraphs
from link.notices import standing_digests


def mark_notices(catalogue: Catalogue) -> None:
    """Store the digests of each issue's standing paragraphs. Only the zines with a changed issue are looked at."""
    runs = defaultdict(list)
    for issue in catalogue.issues():
        runs[issue.zine or issue.id].append((issue.id, bool(issue.copy_of)))
    filed, kept = catalogue.facts.keys(), catalogue.statement_keys("notices")
    for run in runs.values():
        key = key_of(run, [filed.get(id) for id, _ in run], code_of(__name__))
        if any(kept.get(id) != key for id, _ in run):
            pages = {id: catalogue.facts.of(id, "paragraphs", Paragraphs) for id, _ in run}
            standing = standing_digests(pages[id] for id, is_spare in run if not is_spare)
            printed = {id: {digest for page in own for *_, digest in page.spans} for id, own in pages.items()}
            catalogue.put_each("notices", [(id, key, sorted(own & standing)) for id, own in printed.items()])
