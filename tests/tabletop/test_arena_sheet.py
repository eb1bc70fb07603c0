"""The Arena's rules as its status sheet applies them."""

import re
from random import Random

import pytest

from games.rules.arena.state import End, Shoot
from games.rules.dice import RandomDice, ScriptedDice
from games.rules.errors import GameOver, Illegal, Malformed
from games.rules.registry import rulebook
from tests.tabletop.pad import Pad

TOURNAMENT = rulebook("arena").presets["tournament"]


def online(pad, *faces, action):
    """What the online game says when Little Joe and John Zombie stand side by side."""
    setup = pad.setup | {
        side: [piece | {"at": None if index else at} for index, piece in enumerate(pad.setup[side])]
        for side, at in (("blue", [0, 0]), ("red", [1, 0]))
    }
    game = rulebook("arena").open(setup)
    state = game.apply(game.start(ScriptedDice(())).state, End("blue"), ScriptedDice(())).state
    step = game.apply(state, End("red"), ScriptedDice(faces if action is None else (6, 4)))
    return [event["text"] for event in (game.apply(step.state, action, ScriptedDice(faces)) if action else step).events]


@pytest.mark.parametrize("gun", ["rifle", "sniper"])
@pytest.mark.parametrize("faces", [(6, 1), (3, 3), (1, 6)])
def test_a_shot_is_told_as_it_is_online(gun, faces):
    pad = Pad("arena", blue=[[gun]])
    [told] = pad.mark("shoot", *faces, piece="b1", target="r1", gun=gun)
    assert told == online(pad, *faces, action=Shoot("blue", "b1", "r1", gun))[0]


def test_a_fight_is_told_as_it_is_online_and_happens_once_a_round():
    pad = Pad("arena", blue=[["sword", "rifle"]], red=[["chainsaw"]])
    assert pad.mark("fight", 1, 6, 5, 2, piece="b1", target="r1") == online(pad, 1, 6, 5, 2, action=None)[:2]
    assert pad.piece("b1")["hp"] == 20
    with pytest.raises(Illegal, match="already fought"):
        pad.mark("fight", piece="r1", target="b1")
    pad.mark("end")
    assert pad.mark("fight", 4, 6, piece="r1", target="b1")[0].endswith("neither attacks.")


def test_a_counter_fires_once_a_round_and_only_what_it_carries_at_an_enemy():
    pad = Pad("arena", blue=[["ray-gun"]])
    for fields, reason in (({"gun": "rifle"}, "does not carry"), ({"target": "b2"}, "not an enemy")):
        with pytest.raises(Illegal, match=reason):
            pad.mark("shoot", **{"piece": "b1", "target": "r1", "gun": "ray-gun"} | fields)
    pad.mark("shoot", piece="b1", target="r1", gun="ray-gun")
    with pytest.raises(Illegal, match="already shot"):
        pad.mark("shoot", piece="b1", target="r2", gun="ray-gun")
    pad.mark("end")
    pad.mark("shoot", piece="b1", target="r1", gun="ray-gun")
    assert pad.piece("r1")["hp"] == 13


def test_a_bazooka_hit_asks_who_is_in_the_blast_and_rolls_blue_first():
    pad = Pad("arena", blue=[["bazooka"]])
    pad.mark("shoot", 6, 1, piece="b1", target="r1", gun="bazooka")
    assert pad.view["blast"] == {"piece": "b1", "target": "r1", "gun": "bazooka"}
    with pytest.raises(Illegal, match="takes no splash"):
        pad.mark("splash", pieces=["r1"])
    pad.mark("splash", 3, 4, pieces=["r2", "b2"])
    assert [pad.piece(name)["hp"] for name in ("r1", "b2", "r2")] == [19, 25, 16]
    with pytest.raises(Illegal, match="No hit is waiting"):
        pad.mark("splash", pieces=["r2"])


@pytest.mark.parametrize(("options", "hp", "back"), [({}, 15, 2), (TOURNAMENT, 8, 3)])
def test_a_killed_counter_returns_when_the_house_rules_say(options, hp, back):
    pad = Pad("arena", **options)
    pad.mark("hurt", piece="b2", target="r4", damage=99)
    tally = pad.rules.game.tally(pad.state)
    assert (tally.kills["blue"], tally.pieces[1].kills, tally.pieces[1].damage) == (1, 1, hp)
    while pad.view["round"] < back:
        assert pad.piece("r4")["returns"] == back
        with pytest.raises(Illegal, match="off the board"):
            pad.mark("break_off", piece="r4")
        told = pad.mark("end")
    assert told == [f"Round {back}.", "Wanda Brain returns."]
    assert pad.piece("r4")["hp"] == hp


def test_breaking_off_costs_a_die_and_a_slip_can_be_put_right():
    pad = Pad("arena")
    pad.mark("break_off", 5, piece="b1")
    pad.mark("heal", target="b1", hp=2)
    assert pad.piece("b1")["hp"] == 22
    with pytest.raises(Illegal, match="25 at most"):
        pad.mark("heal", target="b1", hp=4)


def test_the_flag_is_handed_on_lost_at_death_and_wins_at_once_at_home():
    pad = Pad("arena")
    with pytest.raises(Illegal):
        pad.mark("errand", piece="b1", what="capture")
    pad.mark("errand", piece="b1", what="take_flag")
    assert pad.piece("b2")["errands"] == []
    pad.mark("stand", piece="b1", half="enemy")
    pad.mark("give", piece="b1", target="b2")
    assert (pad.piece("b1")["place"], pad.piece("b2")["place"]) == ("enemy", "own")
    assert pad.mark("hurt", target="b2", damage=25)[1:] == ["Dread Ice dies.", "Red's flag returns to its square."]
    pad.mark("errand", piece="b3", what="take_flag")
    pad.mark("errand", piece="b3", what="capture")
    assert pad.state.outcome.winner == "blue"
    with pytest.raises(GameOver):
        pad.mark("end")


def test_under_hold_it_the_flag_wins_only_if_one_side_has_it_home_as_the_round_ends():
    pad = Pad("arena", **TOURNAMENT)
    for piece in ("b1", "r1"):
        pad.mark("errand", piece=piece, what="take_flag")
        pad.mark("errand", piece=piece, what="hold")
    assert "neither wins" in pad.mark("end")[0]
    pad.mark("give", piece="b1", target="b2")
    assert pad.state.outcome is None
    pad.mark("end")
    assert pad.state.outcome.winner == "red"


def test_orbs_are_banked_stolen_and_dropped():
    pad = Pad("arena", mode="orbs", orbs=2)
    pad.mark("errand", piece="b1", what="take_orb")
    pad.mark("errand", piece="r2", what="take_orb")
    assert {piece["place"] for piece in pad.view["pieces"].values()} == {"own"}
    pad.mark("hurt", target="r2", damage=20)
    pad.mark("errand", piece="b1", what="bank")
    pad.mark("errand", piece="r1", what="steal_orb")
    assert pad.mark("hurt", target="r1", damage=25)[-1] == "John Zombie drops an orb."
    assert (pad.view["orbs"], pad.view["banked"]) == (2, {"blue": 0, "red": 0})
    pad.mark("drop_in", side="blue")
    pad.mark("errand", piece="b2", what="take_orb")
    pad.mark("errand", piece="b2", what="bank")
    assert pad.state.outcome.winner == "blue"


def test_tournament_orbs_score_points_return_and_roll_for_initiative():
    pad = Pad("arena", **TOURNAMENT | {"mode": "orbs", "orb_points": 2})
    pad.mark("errand", piece="r1", what="take_orb")
    pad.mark("errand", piece="r1", what="bank")
    assert pad.piece("b1")["errands"] == ["take_orb"]
    assert pad.mark("end", 2)[0] == "An orb returns from Red's base to the centre."
    assert (pad.view["moves_first"], pad.view["shoots_first"], pad.view["orbs"]) == ("red", "blue", 3)
    pad.mark("errand", piece="r1", what="take_orb")
    pad.mark("errand", piece="r1", what="bank")
    assert pad.mark("end") == ["Red wins on orb points, 2 to 0."]


def test_ground_counts_before_kills_at_the_round_limit_and_when_time_is_called():
    pad = Pad("arena", round_limit=2)
    pad.mark("hurt", target="r1", damage=25)
    assert pad.rules.outcome_on_scores(pad.state).winner == "blue"
    pad.mark("stand", piece="r2", half="enemy")
    pad.mark("end")
    pad.mark("stand", piece="r2", half="own")
    assert pad.mark("end") == ["The last round is over. Red wins on ground, 1 to 0."]


@pytest.mark.parametrize(
    "action", [{}, {"type": "move"}, {"type": "hurt", "target": "r1", "damage": 0}, {"type": "end", "side": "red"}]
)
def test_nonsense_is_refused(action):
    pad = Pad("arena")
    with pytest.raises(Malformed):
        pad.rules.apply(pad.state, action, ScriptedDice(()))


@pytest.mark.parametrize("mode", ["flag", "orbs"])
@pytest.mark.parametrize("rules", [{}, TOURNAMENT], ids=["classic", "tournament"])
def test_random_taps_never_break_the_sheet_or_name_a_square(mode, rules):
    random = Random(1)
    gear = [["bazooka", "sword"]] * 6
    pad, seen = Pad("arena", gear, gear, **rules | {"mode": mode}), set()
    names = list(pad.view["pieces"])
    for _ in range(1500):
        piece, target = random.choices(names, k=2)
        action = random.choice(
            [
                {"type": "shoot", "piece": piece, "target": target, "gun": "bazooka"},
                {"type": random.choice(["fight", "give"]), "piece": piece, "target": target},
                {"type": "splash", "pieces": random.sample(names, 2)},
                {"type": "hurt", "target": target, "damage": 9},
                {"type": "errand", "piece": piece, "what": random.choice(pad.rules.scenery()["errands"])},
                {"type": "stand", "piece": piece, "half": random.choice(["own", "enemy"])},
                {"type": "end"} if random.random() < 0.5 else {"type": "break_off", "piece": piece},
            ]
        )
        try:
            state, events, _ = pad.rules.apply(pad.state, action, RandomDice(random))
        except Illegal:
            continue
        assert events and not any(re.search(r"\b[A-Z]\d", event["text"]) for event in events), events
        seen |= {event["type"] for event in events}
        pad.state = pad.rules.start() if state.outcome else state
        assert all(0 <= piece["hp"] <= 35 for piece in pad.view["pieces"].values())
    assert {"death", "respawn", "splash", "game_over", "flag_returned" if mode == "flag" else "drop"} <= seen
