import pytest
from typer.testing import CliRunner

from dipzine import WrongUsage, adjudicate
from dipzine.cli.program import app
from replay.still_due import still_due
from replay.typed_position import position_lines
from tests.replay.zines import FALL, NEXT_SPRING, SPRING, edited

FALL_MOVES = FALL.partition("Supply centres")[0]


@pytest.fixture
def saved(tmp_path):
    def save(text, name):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def test_an_earlier_report_shows_a_unit_in_the_wrong_place(saved):
    spring, fall = saved(SPRING, "s.txt"), saved(edited(FALL_MOVES, "A Spa H", "A Gas H"), "f.txt")
    assert not adjudicate(fall)[0].findings
    (game,) = adjudicate(fall, after=[spring])
    assert [record.phase for record in game.phases] == ["F1901M"]
    assert {"GAS", "SPA"} & {code for finding in game.findings for code in finding.provinces}


def test_the_printed_position_can_start_the_next_season(saved):
    spring, fall = saved(SPRING, "s.txt"), saved(FALL_MOVES, "f.txt")
    lines = position_lines(adjudicate(spring)[0].final_position)
    assert lines[2] == "France: A PAR, A SPA, F MAO; centres: BRE, MAR, PAR"
    wrapped = saved("\n".join(lines).replace("; ", ";\n  "), "position.txt")
    (game,) = adjudicate(fall, position=wrapped)
    assert game.final_position == adjudicate(fall, after=[spring])[0].final_position
    assert "France may build 2." in still_due(game)


def test_the_command_prints_the_position_and_the_retreats_due(saved):
    earlier = [word for at, text in enumerate((SPRING, FALL)) for word in ("--after", str(saved(text, f"{at}.txt")))]
    report = saved(edited(NEXT_SPRING, " (ret-Gal)", ""), "next.txt")
    result = CliRunner().invoke(app, ["adjudicate", str(report), *earlier])
    assert result.exit_code == 0
    assert "Austria: A BUD, A SER, A VIE, F GRE; centres: BUD, GRE, SER, TRI" in result.output
    assert "in Vienna is dislodged, and may retreat to Bohemia, Galicia, Tyrolia or off the board." in result.output


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Oz: A Par", "line 1: it must start with a power"),
        ("France: A Par\nItaly: F Spa", "line 2: 'F Spa' needs its coast"),
        ("France: A Nth", "cannot stand there"),
        ("France: A Par, A Paris", "two units are in PAR"),
        ("France: A Par; centres: Bur", "not a supply centre"),
        ("# nothing", "no units"),
    ],
)
def test_a_faulty_position_is_refused_by_its_line(saved, text, fault):
    with pytest.raises(WrongUsage, match=f"position.txt: .*{fault}"):
        adjudicate(saved(FALL_MOVES, "f.txt"), position=saved(text, "position.txt"))


def test_a_missing_earlier_report_is_named(saved, tmp_path):
    with pytest.raises(WrongUsage, match=r"lost\.txt"):
        adjudicate(saved(FALL_MOVES, "f.txt"), after=[tmp_path / "lost.txt"])
