from extract.source import IssueRef, Source
from extract.statements import GameName, GameStatements, Mention, Report
from link.games import link_games, link_zine
from link.groups import group_shares, unique_ids


def printed(zine, number, year, reported=(), mentions=()):
    source = Source(f"{zine}-{number}.txt", f"{zine}{number}", 1, 1)
    reports = tuple(Report(GameName(id), "spring", 1900 + number, (), source) for id in reported)
    said = tuple(Mention(GameName(id), source, also=tuple(also)) for id, *also in map(str.split, mentions))
    return IssueRef(zine, str(number), year), GameStatements(reports, said)


def files_of(dossiers):
    return {dossier.id: [str(clipping.issue) for clipping in dossier.clippings] for dossier in dossiers}


def test_a_game_that_moves_joins_its_own_shares_and_none_of_the_zines_others():
    albion, bowsprit = printed("Albion", 1, 1970, ["1970A", "1970B"]), printed("Bowsprit", 2, 1971, ["1970B", "1970C"])
    keys = [share.keys for file in (albion, bowsprit) for share in link_zine([file])]
    assert sorted(group_shares(keys, ())) == [[0], [1, 2], [3]]
    assert sorted(group_shares(keys, [("1970A", "1970C")])) == [[0, 3], [1, 2]]


def test_zines_follow_one_another_by_when_they_first_spoke_of_a_game():
    files = [printed("Albion", 3, 1972, ["1970A"]), *(printed("Cutter", n, 1970, ["1970A"]) for n in (2, 1))]
    assert files_of(link_games(files)) == {"1970A": ["Cutter 1", "Cutter 2", "Albion 3"]}


def test_one_zine_can_show_that_two_numbers_in_another_are_one_game():
    carrier = [printed("Albion", 1, 1970, ["1970A"]), printed("Albion", 2, 1970, ["1970Bcd"], ["1970A"])]
    news = printed("Bowsprit", 9, 1971, mentions=["1970Bcd 1970A"])
    assert len(link_games(carrier)) == 2
    assert files_of(link_games([news, *carrier])) == {"1970Bcd": ["Albion 1", "Albion 2", "Bowsprit 9"]}


def test_games_of_one_name_get_different_ids_in_any_order():
    wanted = {("title", zine, "avocet"): "Avocet" for zine in ("Bowsprit", "Albion")}
    assert unique_ids(wanted) == {
        ("title", "Albion", "avocet"): "Avocet",
        ("title", "Bowsprit", "avocet"): "Avocet (Bowsprit)",
    }
