from extract.source import IssueRef, Source
from extract.statements import GameName, GameStatements, Mention, Report
from link.games import unique_ids
from link.groups import group_files, name_sets

SOURCE = Source("a.txt", "a", 1, 1)


def ties(zine, reported=(), mentioned=()):
    reports = tuple(Report(GameName(id), "spring", 1901, (), SOURCE) for id in reported)
    return name_sets(IssueRef(zine), GameStatements(reports, tuple(Mention(GameName(id), SOURCE) for id in mentioned)))


def members(files, merges=()):
    return sorted("".join(group) for group in group_files(files, merges))


def test_a_mention_joins_a_game_and_not_two_zines():
    files = {
        "a": ties("Albion", ["1970A"]),
        "b": ties("Bowsprit", ["1970B"], ["1970A"]),
        "c": ties("Albion", ["1970C"]),
    }
    assert members(files) == ["abc", "b"]


def test_a_game_that_moves_or_is_merged_joins_its_zines():
    files = {"a": ties("Albion", ["1970A"]), "b": ties("Bowsprit", ["1970B"]), "c": ties("Cutter", ["1970B"])}
    assert members(files) == ["a", "bc"]
    assert members(files, [("1970A", "1970B")]) == ["abc"]


def test_games_of_one_name_get_different_ids_in_any_order():
    wanted = {("title", zine, "avocet"): "Avocet" for zine in ("Bowsprit", "Albion")}
    assert unique_ids(wanted) == {
        ("title", "Albion", "avocet"): "Avocet",
        ("title", "Bowsprit", "avocet"): "Avocet (Bowsprit)",
    }
