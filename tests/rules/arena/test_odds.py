"""Each chance in the advice, against every way that the dice can fall through `apply`."""

from fractions import Fraction

import pytest

from games.rules.arena.odds import combat_damage
from games.rules.arena.printed import WEAPONS
from games.rules.arena.state import End, Move, Shoot
from games.rules.dice import DiceRanOut, ScriptedDice
from games.rules.gear import Counter
from games.rules.geometry import is_around
from tests.rules.arena.sandbox import RED_BASE, Sandbox, counter


def every_outcome(play, action, faces=()):
    """The chance of each fall of the dice, with the damage that it does to each counter and who dies of it."""
    try:
        events = play.game.apply(play.state, action, ScriptedDice(faces)).events
    except DiceRanOut:
        return [outcome for face in range(1, 7) for outcome in every_outcome(play, action, (*faces, face))]
    damage = {event.get("target", event.get("piece")): event["damage"] for event in events if event.get("damage")}
    return [(Fraction(1, 6 ** len(faces)), damage, {event["piece"] for event in events if event["type"] == "death"})]


def counted(outcomes, piece):
    """The chance that it is hit, the damage if it is, and the chance that it dies."""
    (damage,) = {damage[piece] for _, damage, _ in outcomes if piece in damage}
    hit = sum(chance for chance, damage, _ in outcomes if piece in damage)
    return pytest.approx((hit, damage, sum(chance for chance, _, dead in outcomes if piece in dead)))


@pytest.mark.parametrize("gun", [weapon.slug for weapon in WEAPONS if weapon.kind == "gun"])
@pytest.mark.parametrize(("accuracy", "speed", "hp"), [(5, 2, 20), (3, 5, 5)])
def test_a_shot_and_its_splash(gun, accuracy, speed, hp):
    blue = [counter(3, 4, gun, accuracy=accuracy), counter(5, 6, hp=4)]
    play = Sandbox(blue, [counter(7, 4, speed=speed, hp=hp), counter(9, 2)]).stand_still()
    shot = play.advice["pieces"]["b1"]["shots"][0]
    outcomes = every_outcome(play, Shoot("blue", "b1", "r1", gun))
    assert (shot["hit"], shot["damage"], shot["kill"]) == counted(outcomes, "r1")
    assert {caught["piece"] for caught in shot["splash"]} == {piece for _, hurt, _ in outcomes for piece in hurt} - {
        "r1"
    }
    for caught in shot["splash"]:
        assert (caught["hit"], caught["damage"], caught["kill"]) == counted(outcomes, caught["piece"])


@pytest.mark.parametrize(
    ("ours", "theirs", "combat", "hp"),
    [((), (), 3, 1), (("sword", "chainsaw"), ("cudgel",), 5, 4), (("cudgel",), ("chainsaw",), 1, 20)],
)
def test_a_combat(ours, theirs, combat, hp):
    play = Sandbox([counter(3, 4, *ours, combat=combat, hp=hp)], [counter(6, 4, *theirs, hp=hp)])
    advice = play.advice["pieces"]["b1"]
    assert {move["to"] for move in advice["moves"] if move["combats"] == ["r1"]} == {(5, 3), (5, 4), (5, 5)}
    fight, outcomes = advice["combats"]["r1"], every_outcome(play.move("b1", (5, 4)).end(), End("red"))
    assert (fight["hit"], fight["damage"], fight["kill"]) == counted(outcomes, "r1")
    assert (fight["hurt"], fight["harm"], fight["die"]) == counted(outcomes, "b1")
    weapons, guards = ([weapon for weapon in WEAPONS if weapon.slug in gear] for gear in (ours, theirs))
    expected = combat_damage(Counter("Us", hp, 4, 4, combat), weapons, Counter("Them", hp, 4, 4, 3), guards)
    assert expected == sum(chance * damage.get("r1", 0) for chance, damage, _ in outcomes)


@pytest.mark.parametrize("hp", [1, 4, 6, 7])
def test_breaking_off(hp):
    play = Sandbox([counter(5, 4, hp=hp)], [counter(6, 4)])
    advice = play.advice["pieces"]["b1"]
    for move in advice["moves"]:
        outcomes = every_outcome(play, Move("blue", "b1", move["to"]))
        assert move["breaks_off"] == (len(outcomes) > 1)
        deadly = sum(chance for chance, _, dead in outcomes if dead)
        assert deadly == pytest.approx(advice["break_off"]["kill"] * move["breaks_off"])


def test_the_threatened_squares_are_those_where_the_enemy_has_a_shot():
    red, walls = [counter(7, 4, "plasma-pistol", "pistol")], [(5, 4), (6, 2), (7, 3), (8, 6)]
    shot_at = {
        square
        for square in {(x, y) for x in range(13) for y in range(9)} - {*walls, (7, 4)}
        if Sandbox([counter(*square)], red, walls).stand_still([1, 1] * is_around(square, (7, 4))).legal("shoot")
    }
    assert {threat["at"] for threat in Sandbox([counter(0, 0)], red, walls).advice["threatened"]} == shot_at


def test_advice_says_what_a_move_would_fetch_and_why_a_counter_cannot_act():
    play = Sandbox([counter(11, 4, "pistol"), counter(3, 3, speed=0), counter(3, 4, "pistol")])
    advice = play.advice["pieces"]
    assert [(move["to"], move["errand"]) for move in advice["b1"]["moves"] if move["errand"]] == [
        (RED_BASE, "take_flag")
    ]
    assert [piece["reason"] for piece in advice.values()] == [None, "Dread Ice has no steps left this round.", None]
    reasons = [piece["reason"] for piece in play.stand_still().advice["pieces"].values()]
    assert reasons == [None, "Dread Ice has no gun.", "Sticky Waho has no enemy in range and in sight."]
