from dipzine.keys import key_of
from ingest.pages import Box
from replay.history import Verdict


def test_keys_never_change_since_the_log_stores_ids_made_from_them():
    inputs = ("1974ZQ", 3, None, Verdict.ERROR, ["BEL", "HOL"], ("Malmö", True), Box(0.1, 0.2, 0.5, 1.0))
    assert key_of(*inputs) == "2da8cda4fce5e7c7120ff52d898f6640"


def test_a_findings_id_never_changes(gazette):
    assert gazette.queue(kind="finding")[0].id == "c24f1082b373"
