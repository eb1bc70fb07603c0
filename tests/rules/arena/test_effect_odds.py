"""The advice for each effect, alone and in random company, against every way that the dice can fall through `apply`."""

from collections import Counter as Tally
from fractions import Fraction
from random import Random

import msgspec
import pytest

from games.rules.arena.odds import shot_odds, whole_damage
from games.rules.arena.state import End, Shoot
from games.rules.dice import DiceRanOut, ScriptedDice
from games.rules.effects.catalogue import EFFECTS
from games.rules.effects.notation import example
from games.rules.gear import Weapon
from tests.rules.arena.designs import design, random_weapon
from tests.rules.arena.sandbox import Sandbox, counter

VEST = design("vest", "gear", "armour 2")


def fitting(kind):
    return [example(effect) for effect in EFFECTS.values() if kind in effect.fits]


def every_fall(game, state, action, faces=()):
    try:
        return [(Fraction(1, 6 ** len(faces)), game.apply(state, action, ScriptedDice(faces)))]
    except DiceRanOut:
        return [fall for face in range(1, 7) for fall in every_fall(game, state, action, (*faces, face))]


def counted(falls, piece, kind):
    """The chance that events of this kind wound it, the damage of each, and the chance that they kill it."""
    chances, damages = Tally(), set()
    for chance, step in falls:
        events = step.events
        wounds = [
            n for n, each in enumerate(events) if (each["type"], each.get("target")) == (kind, piece) and each["hit"]
        ]
        damages |= {events[n]["damage"] for n in wounds}
        chances["hit"] += chance * bool(wounds)
        chances["kill"] += chance * any(each["type"] == "death" for n in wounds for each in events[n + 1 : n + 2])
    (damage,) = damages
    return pytest.approx((chances["hit"], damage, chances["kill"]))


def check_shot(gun, worn, hp):
    """Blue's second counter keeps the round open, and Red's second stands in any blast."""
    blue = [counter(3, 4, gun["slug"]), counter(0, 0, "far")]
    red = [counter(6, 4, worn["slug"], hp=hp), counter(7, 4, worn["slug"], hp=2)]
    play = Sandbox(blue, red, weapons=[gun, worn, design("far", "gun", "", range=30)]).stand_still()
    shot = play.advice["pieces"]["b1"]["shots"][0]
    falls = every_fall(play.game, play.state, Shoot("blue", "b1", "r1", gun["slug"]))
    assert (shot["hit"], shot["damage"], shot["kill"]) == counted(falls, "r1", "shot")
    splashed = {each["target"] for _, step in falls for each in step.events if each["type"] == "splash"}
    assert {caught["piece"] for caught in shot["splash"]} == splashed
    for caught in shot["splash"]:
        assert (caught["hit"], caught["damage"], caught["kill"]) == counted(falls, caught["piece"], "splash")
    told = {tuple(each["text"] for each in step.events if each["type"] in ("effect", "push")) for _, step in falls}
    assert told - {()} == {tuple(shot.get("then", ()))} - {()}


def check_fight(blade, worn, hp):
    blue, red = [counter(3, 4, blade["slug"], hp=1, combat=4)], [counter(6, 4, worn["slug"], hp=hp)]
    play = Sandbox(blue, red, weapons=[blade, worn])
    fight = play.advice["pieces"]["b1"]["combats"]["r1"]
    state = play.move("b1", (5, 4)).end().state
    # The first two dice only say who attacks. At Combat 4 to 3, Blue wins on 21 falls, ties on 5 and loses on 10.
    openings = {(6, 1): 21, (1, 2): 5, (1, 6): 10}
    falls = [
        (chance * ways, step)
        for faces, ways in openings.items()
        for chance, step in every_fall(play.game, state, End("red"), faces)
    ]
    assert (fight["hit"], fight["damage"], fight["kill"]) == counted(falls, "r1", "attack")
    assert (fight["hurt"], fight["harm"], fight["die"]) == counted(falls, "b1", "attack")


@pytest.mark.parametrize("effect", fitting("gun"))
@pytest.mark.parametrize("hp", [2, 4, 20])
def test_a_gun_with_each_effect(effect, hp):
    check_shot(design("gun", "gun", effect, strength=4), VEST, hp)


@pytest.mark.parametrize("effect", fitting("hand"))
def test_a_hand_weapon_with_each_effect(effect):
    check_fight(design("blade", "hand", effect, strength=4), VEST, 4 if "extra" in effect else 2)


@pytest.mark.parametrize("effect", fitting("gear"))
def test_a_target_with_each_kind_of_gear(effect):
    check_shot(design("gun", "gun", ""), design("worn", "gear", effect), 3)
    check_fight(design("blade", "hand", ""), design("worn", "gear", effect), 3)


@pytest.mark.parametrize("seed", range(12))
def test_a_gun_with_random_effects(seed):
    random = Random(seed)
    while True:
        gun = random_weapon(random, 1, "gun")
        attack = gun.attack
        # It must be able to fire and to hit, with few enough dice to count.
        if attack.nearest <= 3 <= gun.range and attack.tries <= 2 and (not attack.blast or attack.blast.radius < 3):
            break
    check_shot(msgspec.to_builtins(gun), VEST, random.randint(1, 12))


def test_the_labs_damage_counts_extra_shots_and_all_of_a_fire():
    gun = design("gun", "gun", "extra_shots 1, burn 2 2")
    play = Sandbox([counter(3, 4, "gun")], [counter(6, 4, "vest", hp=50)], weapons=[gun, VEST]).stand_still()
    lost = Fraction(0)
    for chance, step in every_fall(play.game, play.state, Shoot("blue", "b1", "r1", "gun")):
        state = step.state
        while state.round < 4:
            state = play.game.apply(state, End(state.turn), ScriptedDice([])).state
        lost += chance * (50 - state.pieces[1].hp)
    assert whole_damage(shot_odds(Weapon(**gun), 0, armour=2)) == lost
