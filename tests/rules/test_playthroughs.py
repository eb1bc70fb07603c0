"""One whole recorded game each, so that no change to the rules alters an old record unnoticed.

`python -m tests.rules.test_playthroughs GAME` records one for a new game.
"""

import json
import sys
from pathlib import Path
from random import Random

import msgspec
import pytest

from games.rules.basics import SIDES
from games.rules.dice import RandomDice
from games.rules.record import FORMAT, Replay, read_record
from games.rules.registry import GAMES, rulebook
from games.rules.simulation import computer_play, computer_setup

FOLDER = Path(__file__).with_name("playthroughs")


def summary(game, state):
    squares = {name: piece["at"] for name, piece in game.view(state)["pieces"].items()}
    facts = {"round": state.round, "winner": state.outcome.winner, "squares": squares, "tally": game.tally(state)}
    return json.loads(msgspec.json.encode(facts))


@pytest.mark.parametrize("slug", GAMES)
def test_a_recorded_game_still_ends_the_same_way(slug):
    saved = (FOLDER / f"{slug}.json").read_bytes()
    replay = Replay(read_record(saved))
    assert summary(replay.game, replay.final_state()) == json.loads(saved)["ending"]


def record_playthrough(book):
    levels, dice = dict.fromkeys(SIDES, "normal"), RandomDice(Random(0))
    setup = computer_setup(book, levels)
    game = book.open(setup)
    actions, steps = zip(*computer_play(book, game, game.start(dice).state, levels, dice, 0), strict=True)
    record = {"format": FORMAT, "game": book.slug, "rules": book.version, "setup": setup, "actions": actions}
    record |= {"dice": [roll.face for roll in dice.rolls], "ending": summary(game, steps[-1].state)}
    (FOLDER / f"{book.slug}.json").write_bytes(msgspec.json.encode(record) + b"\n")


if __name__ == "__main__":
    record_playthrough(rulebook(sys.argv[1]))
