import json
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.rules.dice import CheckableDice, commitment
from games.rules.simulation import play_game

SECRET = bytes(range(32))
PROOF = {"commitment": commitment(SECRET), "secret": SECRET.hex(), "seeds": ["heads", "tails"]}
BLUE_ENDS, RED_ENDS = ({"side": side, "type": "end"} for side in ("blue", "red"))
# One combat a round. A tie takes two dice, and any other fight four.
RECORD = {
    "format": 1,
    "game": "arena",
    "setup": {"blue": [{"combat": 3, "at": [0, 0]}], "red": [{"combat": 3, "at": [1, 0]}]},
    "dice": [3, 3, 2, 3, 2, 4],
    "actions": [BLUE_ENDS, RED_ENDS] * 2,
}


@pytest.fixture
def replay(tmp_path, capsys):
    def run(record, *flags):
        file = tmp_path / "record.json"
        file.write_text(record if isinstance(record, str) else json.dumps(record))
        call_command("replay", file, *flags)
        return capsys.readouterr().out

    return run


@pytest.fixture
def simulate(capsys):
    def run(*arguments):
        call_command("simulate", "arena", "--games", "4", "--option", "map=pit", *arguments)
        return capsys.readouterr().out

    return run


def test_replay_prints_the_final_position(replay):
    assert json.loads(replay(RECORD, "--json"))["round"] == 3
    assert replay(RECORD).startswith("Round 3. Blue is to act.\n  Blue Little Joe: A1, hp 25")


def test_a_known_secret_rolls_known_dice_and_proves_a_record(replay):
    dice = CheckableDice(SECRET, PROOF["seeds"])
    assert [dice.d6("blue") for _ in range(6)] == [3, 3, 2, 3, 2, 4]
    assert "All 6 dice match the proof." in replay(RECORD | {"proof": PROOF})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dice": [3, 3]}, "^action 4: The dice ran out"),
        ({"dice": [3] * 5}, "dice left over"),
        ({"dice": [7, 3]}, "not a face"),
        ({"actions": [BLUE_ENDS, BLUE_ENDS]}, "^action 2: It is Red's turn"),
        ({"actions": [{"side": "blue", "type": "fly"}]}, "^action 1: That action is not well formed"),
        ({"actions": [{"side": "red", "type": "resign"}, BLUE_ENDS]}, "^action 2: The game is already over"),
        ({"game": "chess"}, "no game called 'chess'"),
        ({"format": 2}, "format 1 only"),
        ({"rules": 99}, "newer rules"),
        ({"proof": PROOF, "dice": [3, 3, 2, 3, 2, 5]}, "die 6 shows 5, but the secret gives 4"),
        ({"proof": PROOF | {"seeds": ["tails", "heads"]}}, "The proof fails: die"),
        ({"proof": PROOF | {"secret": "00"}}, "does not match the commitment"),
    ],
)
def test_replay_refuses_a_bad_record_with_the_reason(replay, change, reason):
    with pytest.raises(SystemExit, match=reason):
        replay(RECORD | change)


def test_replay_refuses_what_is_no_record(replay, tmp_path):
    with pytest.raises(SystemExit, match="not a match record"):
        replay("{")
    with pytest.raises(SystemExit, match="Cannot read"):
        call_command("replay", tmp_path / "missing.json")


def run_in_a_shell(tmp_path, monkeypatch, *arguments):
    monkeypatch.setenv("PAPERWORLDS_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    manage = Path(__file__).parents[2] / "manage.py"
    run = subprocess.run([sys.executable, manage, *arguments], capture_output=True, text=True)
    assert not (tmp_path / "data").exists()
    return run


@pytest.mark.parametrize(("actions", "code", "error"), [([], 0, ""), ([RED_ENDS], 1, "action 1: It is Blue's turn.\n")])
def test_replay_sets_its_exit_code_and_needs_no_data_folder(tmp_path, monkeypatch, actions, code, error):
    (tmp_path / "record.json").write_text(json.dumps(RECORD | {"actions": actions, "dice": []}))
    run = run_in_a_shell(tmp_path, monkeypatch, "replay", tmp_path / "record.json", "--json")
    assert (run.returncode, run.stderr) == (code, error)


def test_simulate_plays_the_same_games_in_other_processes(simulate, tmp_path, monkeypatch):
    arguments = ("simulate", "arena", "--games", "4", "--option", "map=pit", "--seed", "7", "--json", "--jobs", "2")
    report = json.loads(run_in_a_shell(tmp_path, monkeypatch, *arguments).stdout)
    assert report == json.loads(simulate("--seed", "7", "--json"))
    assert report["blue"] + report["red"] + report["draws"] == 4 >= report["by_objective"]


def test_simulate_can_alternate_colours_and_count_wins_by_level(simulate):
    report = json.loads(simulate("--blue", "hard", "--red", "easy", "--alternate", "--json"))
    assert (report["by_level"], report["blue"], report["red"]) == ({"hard": 4, "easy": 0}, 2, 2)


def test_simulate_takes_a_games_options(simulate):
    lines = simulate("--option", "round_limit=1", "--option", "mode=orbs").splitlines()
    assert [line.split()[-2:] for line in lines[-2:]] == [["0", "0.0%"], ["rounds", "1"]]


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ("mode", "KEY=VALUE"),
        ("mode=tag", "must be one of: flag, orbs"),
        ("map=moon", "colosseum, pit"),
        ("x=1", "no option"),
    ],
)
def test_simulate_refuses_a_bad_option(simulate, option, reason):
    with pytest.raises(SystemExit, match=reason):
        simulate("--option", option)


@pytest.fixture
def setups(monkeypatch):
    """The setup of each game that is simulated."""
    played = []

    def watched(book, setup, *rest):
        played.append(setup)
        return play_game(book, setup, *rest)

    monkeypatch.setattr("games.management.commands.simulate.play_game", watched)
    return played


def test_simulate_takes_a_preset_that_options_override(simulate, setups):
    simulate("--preset", "tournament", "--option", "slow_return=false", "--option", "round_limit=1")
    assert (setups[0]["hold_it"], setups[0]["slow_return"]) == (True, False)
    with pytest.raises(SystemExit, match="presets of The Arena are: as_printed, tournament"):
        simulate("--preset", "blitz")


def test_simulate_gives_each_player_its_money_on_either_colour(simulate):
    arguments = ("--preset", "tournament", "--mirror", "--alternate", "--blue-money", "0", "--red-money", "2000")
    report = json.loads(simulate(*arguments, "--json"))
    assert (report["by_player"], report["blue"], report["red"]) == ([0, 4], 2, 2)
    assert "$2,000 won" in simulate(*arguments)


@pytest.mark.parametrize(("flags", "rosters"), [([], {"marines", "zombies"}), (["--mirror"], {"marines"})])
def test_simulate_can_give_both_sides_one_roster(simulate, setups, flags, rosters):
    simulate(*flags, "--option", "round_limit=1")
    assert {piece["roster"] for piece in setups[0]["blue"] + setups[0]["red"]} == rosters


def test_simulate_refuses_money_that_cannot_be_spent(simulate):
    with pytest.raises(CommandError, match="whole number from 0"):
        simulate("--blue-money", "-5")
    with pytest.raises(SystemExit, match="Paperfield has no shop"):
        call_command("simulate", "paperfield", "--red-money", "100")


def test_simulate_needs_at_least_one_game(simulate):
    with pytest.raises(CommandError, match="whole number from 1"):
        simulate("--games", "0")
