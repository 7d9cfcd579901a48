from diplomacy.utils.export import is_valid_saved_game

from dipzine.exports.saved_games import saved_game
from tests.replay.zines import FALL, NEXT_SPRING, SPRING, game


def test_the_package_finds_a_whole_game_valid_and_a_changed_one_not():
    saved = saved_game(game(SPRING, FALL, NEXT_SPRING))
    assert len(saved["phases"]) > 4
    assert is_valid_saved_game(saved)
    saved["phases"][1]["state"]["zobrist_hash"] = "1"
    assert not is_valid_saved_game(saved)
