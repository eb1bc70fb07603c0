"""The chances foresee what effects do as a round ends, so that no decision gets the credit for it."""

import pytest

from games.rules.arena import RULEBOOK
from games.rules.arena.play import Play
from games.rules.arena.shooting import fire
from games.rules.dice import ScriptedDice
from tests.rules.arena.designs import design, with_printed
from tests.rules.arena.sandbox import Sandbox, counter


@pytest.mark.parametrize(("hp", "gear", "left"), [(5, [], 0), (6, [], 1), (9, ["kit"], 7)])
def test_a_fire_and_a_medkit_count_before_the_round_ends(hp, gear, left):
    weapons = with_printed(design("torch", "gun", "burn 2 1"), design("kit", "gear", "heal 3"))
    blue, red = [counter(3, 4, "torch")], [counter(6, 4, *gear, hp=hp), counter(12, 8)]
    play = Sandbox(blue, red, weapons=weapons, slow_return=True).stand_still()
    # The shot is fired by itself, so that the round stays open.
    shot = Play(play.game.setup, play.state, ScriptedDice([6, 1]))
    fire(shot, *(play.game.setup.by_id[piece] for piece in ("b1", "r1")), play.game.setup.weapons["torch"])
    before = RULEBOOK.forecaster.evidence(play.game, shot.step(plain=False).state).signs

    play.shoot("b1", "r1", "torch", [6, 1])

    after = RULEBOOK.forecaster.evidence(play.game, play.state).signs
    assert (play.state.round, play["r1"]["hp"]) == (2, left)
    assert (before["dead"], before["wounds"]) == pytest.approx((after["dead"], after["wounds"]))
