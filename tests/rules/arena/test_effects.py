"""What each effect does in play, A33 to A35."""

import re
from pathlib import Path

import pytest

from games.rules.arena import RULEBOOK
from games.rules.arena.expansion import SURPLUS_STORE
from games.rules.effects import base, catalogue
from games.rules.effects.catalogue import EFFECTS
from games.rules.effects.notation import example, read_effects, write_effects
from games.rules.errors import Illegal, Malformed
from games.rules.gear import Counter, GearTables, Weapon
from tests.rules.arena.designs import design, with_printed
from tests.rules.arena.sandbox import BLUE_BASE, RED_BASE, Sandbox, counter, refused

HIT, MISS = [6, 1], [1, 6]
MANUAL = (Path(__file__).parents[3] / "docs/effects.md").read_text(encoding="utf-8")
VEST, KIT, BOOTS = (
    design("vest", "gear", "armour 2"),
    design("kit", "gear", "heal 2"),
    design("boots", "gear", "speed 1"),
)


def table(*designs):
    return with_printed(VEST, KIT, BOOTS, *designs)


def shooting(effects, *red, at=(3, 4), **setup):
    """Blue is about to fire a gun with WS 3. Its second counter has a shot too, which keeps the round from ending."""
    blue = [counter(*at, "gun"), counter(0, 8, "ray-gun")]
    red = [*(red or [counter(6, 4)]), counter(4, 8, speed=0)]
    return Sandbox(blue, red, weapons=table(design("gun", "gun", effects)), **setup).stand_still()


def fighting(effects, *red, gear=()):
    """Red is about to end its movement, beside Blue's hand weapon with WS 3."""
    blue = [counter(5, 4, "blade", *gear)]
    return Sandbox(blue, list(red) or [counter(6, 4)], weapons=table(design("blade", "hand", effects))).end()


def test_a_fire_burns_through_armour_as_each_round_ends_and_then_goes_out():
    play = shooting("burn 2 2", counter(6, 4, "vest")).shoot("b1", "r1", "gun", HIT)
    assert (play["r1"]["hp"], play["r1"]["conditions"][0]["text"]) == (19, "burning 2 HP a round for 2 rounds")
    assert [play.end()["r1"]["hp"], *(play.stand_still().end()["r1"]["hp"] for _ in range(2))] == [17, 15, 15]
    assert "conditions" not in play["r1"]


def test_a_second_fire_renews_the_first_and_does_not_add_to_it():
    play = shooting("burn 1 3").shoot("b1", "r1", "gun", HIT).end().stand_still().shoot("b1", "r1", "gun", HIT)
    assert [each["text"] for each in play["r1"]["conditions"]] == ["burning 1 HP a round for 3 rounds"]


def test_a_fire_kills_for_whoever_lit_it_and_the_dead_return_without_it():
    play = shooting("burn 2 3", counter(6, 4, "kit", hp=5)).shoot("b1", "r1", "gun", HIT).end()
    assert "burns: 2 damage" in play.log
    assert (play.state.pieces[0].kills, play.view["scores"]["blue"]["kills"]) == (1, 1)
    assert (play["r1"]["hp"], play["r1"].get("conditions")) == (5, None)


def test_a_miss_has_no_effect():
    play = shooting("burn 2 2, slow 2, knock_back 2").shoot("b1", "r1", "gun", MISS).end()
    assert (play["r1"]["hp"], play["r1"]["at"], play["r1"]["steps"]) == (20, (6, 4), 4)


@pytest.mark.parametrize(("slow", "steps"), [(3, 1), (2, 2), (30, 1)])
def test_slowing_lasts_for_the_next_round_and_leaves_a_step(slow, steps):
    play = shooting(f"slow {slow}").shoot("b1", "r1", "gun", HIT).end()
    assert play["r1"]["steps"] == steps
    assert play.stand_still().end()["r1"]["steps"] == 4


@pytest.mark.parametrize(
    ("shooter", "target", "walls", "lands"),
    [
        ((3, 4), (6, 4), [], (8, 4)),
        ((3, 4), (5, 2), [], (7, 2)),
        ((3, 5), (4, 3), [], (4, 1)),
        ((3, 4), (3, 1), [], (3, 0)),
        ((3, 4), (6, 4), [(8, 4)], (7, 4)),
        ((3, 4), (6, 4), [(7, 4)], (6, 4)),
        ((8, 4), (10, 4), [], (11, 4)),
        ((0, 3), (0, 6), [], (0, 7)),
    ],
    ids=["row", "diagonal", "column", "edge", "wall", "no room", "flag square", "enemy"],
)
def test_knock_back(shooter, target, walls, lands):
    play = shooting("knock_back 2", counter(*target), at=shooter, walls=walls).shoot("b1", "r1", "gun", HIT)
    assert (play["r1"]["at"], play["r1"]["hp"]) == (lands, 17)


def test_a_carrier_that_is_knocked_off_its_flag_square_has_not_held_it():
    red = [counter(1, 4, speed=30)]
    weapons = table(design("gun", "gun", "sure_hit, knock_back 1"))
    play = Sandbox([counter(12, 1, "gun")], red, weapons=weapons, hold_it=True).end()
    play.move("r1", BLUE_BASE).move("r1", RED_BASE).end().shoot("b1", "r1", "gun")
    assert (play["r1"]["at"], play["r1"]["carrying"], play.view["winner"]) == ((12, 5), "flag", None)


def test_extra_shots_each_do_damage_and_the_other_effects_follow_once():
    play = shooting("extra_shots 2, knock_back 1").shoot("b1", "r1", "gun", HIT + MISS + HIT)
    assert (play["r1"]["hp"], play["r1"]["at"]) == (14, (7, 4))


def test_extra_shots_stop_when_the_target_dies():
    assert shooting("extra_shots 2", counter(6, 4, hp=3)).shoot("b1", "r1", "gun", HIT)["r1"]["at"] is None


@pytest.mark.parametrize(("effects", "damage"), [("slow 1", 1), ("pierce 1", 2), ("pierce 9", 3)])
def test_armour_and_piercing(effects, damage):
    assert shooting(effects, counter(6, 4, "vest")).shoot("b1", "r1", "gun", HIT)["r1"]["hp"] == 20 - damage


def test_splash_catches_those_who_stood_near_before_the_knock_back_and_lights_no_fire():
    play = shooting("splash 1 4 0, burn 1 1, knock_back 3", counter(6, 4), counter(6, 5, "vest"), counter(10, 4))
    play.shoot("b1", "r1", "gun", [*HIT, 4])
    assert [play[piece]["hp"] for piece in ("r1", "r2", "r3")] == [17, 19, 20]
    assert "conditions" not in play["r2"]


def test_a_minimum_range_binds_the_shot_and_the_threatened_squares():
    play = shooting("min_range 3", counter(5, 4), counter(6, 4))
    assert {shot["target"] for shot in play.legal("shoot") if shot["piece"] == "b1"} == {"r2", "r3"}
    with refused("too near"):
        play.shoot("b1", "r1", "gun")
    facing = Sandbox([counter(0, 0)], [counter(6, 4, "gun")], weapons=table(design("gun", "gun", "min_range 3")))
    assert {x for (x, y) in (each["at"] for each in facing.advice["threatened"]) if y == 4} == {
        0,
        1,
        2,
        3,
        9,
        10,
        11,
        12,
    }


def test_a_sure_blade_must_win_the_fight_and_then_rolls_nothing():
    assert fighting("sure_hit").end(HIT)["r1"]["hp"] == 17
    assert fighting("sure_hit").end([3, 3])["r1"]["hp"] == 20


def test_a_blades_accuracy_adds_to_the_blow_and_not_to_the_damage():
    assert fighting("accuracy 2").end([*HIT, 1, 5])["r1"]["hp"] == 17


def test_a_blades_splash_spares_its_holder():
    play = fighting("splash 1 1 0", counter(6, 4), counter(7, 4)).end([*HIT, *HIT, 1])
    assert play.hp() == [20, 17, 17]


def test_a_counter_strikes_with_the_weapon_that_does_most():
    assert "with the Blade" in fighting("extra_shots 2", gear=["chainsaw"]).end(HIT * 4).log
    assert "with the Chainsaw" in fighting("slow 1", gear=["chainsaw"]).end(HIT * 2).log


def test_a_pair_that_a_blow_parts_or_brings_together_does_not_fight():
    blue = [counter(5, 4, "blade"), counter(5, 5), counter(9, 5)]
    play = Sandbox(blue, [counter(6, 4)], weapons=table(design("blade", "hand", "knock_back 2"))).stand_still(HIT * 2)
    assert (play["r1"]["at"], play.log.count(" fights ")) == ((8, 4), 1)


def test_a_medkit_heals_after_the_fire_and_only_what_was_lost():
    play = shooting("burn 1 1", counter(6, 4, "kit")).shoot("b1", "r1", "gun", HIT)
    assert [play.end()["r1"]["hp"], *(play.stand_still().end()["r1"]["hp"] for _ in range(2))] == [18, 20, 20]
    assert "patched up" not in play.log


def test_boots_add_a_step_and_help_to_dodge():
    play = shooting("slow 1", counter(6, 4, "boots")).shoot("b1", "r1", "gun", [4, 3]).end()
    assert (play["r1"]["hp"], play["r1"]["steps"]) == (20, 5)


def test_gear_takes_the_place_of_a_spare_and_is_never_doubled():
    shop, holder = GearTables.of({"weapons": table()}), Counter("Ada", 20, 4, 4, 4)

    def check(*slugs):
        RULEBOOK.armoury.check_gear(holder, [shop.weapon(slug) for slug in slugs])

    check("pistol", "sword", "vest", "kit", "boots")
    with pytest.raises(Illegal, match="too much to carry"):
        check("pistol", "rifle", "vest", "kit", "boots")
    with pytest.raises(Illegal, match="already has Armour from the Vest"):
        check("vest", "vest")


@pytest.mark.parametrize(
    ("kind", "effects", "words"),
    [
        ("gun", "brun 2 2", "Did you mean “burn 1 2”"),
        ("gun", "burn 2", "takes 2 whole numbers"),
        ("gun", "burn 1.5 2", "takes 2 whole numbers"),
        ("gun", "slow -1", "must be from 1 to 30"),
        ("gun", "slow 1, Slowing 2", "there twice"),
        ("gun", "min_range 7", "could never fire"),
        ("gun", "sure_hit, accuracy 1", "no use for Accuracy"),
        ("gun", "heal 1", "Healing is for gear"),
        ("hand", "min_range 2", "is for a gun"),
        ("gear", "", "does nothing"),
        ("gear", "12", "no effect called"),
    ],
)
def test_a_setup_with_nonsense_for_effects_is_refused(kind, effects, words):
    with pytest.raises(Malformed, match=words):
        Sandbox([counter(0, 0)], weapons=[design("odd", kind, effects)])


def test_effects_may_be_written_by_name_and_in_any_order():
    assert (
        write_effects(read_effects("Knock-back 1;  BURNING 2 2\naccuracy +1,")) == "accuracy 1, burn 2 2, knock_back 1"
    )


def test_the_expansion_is_sound_and_adds_to_the_printed_table():
    assert [fault for weapon in SURPLUS_STORE.weapons for fault in weapon.effect_faults()] == []
    assert not {weapon.slug for weapon in SURPLUS_STORE.weapons} & {weapon["slug"] for weapon in with_printed()}


def test_the_manual_lists_every_effect_and_the_expansions_numbers():
    assert [effect.key for effect in EFFECTS.values() if f"| `{example(effect)}` |" not in MANUAL] == []
    for weapon in SURPLUS_STORE.weapons:
        assert f"| {weapon.name} | ${weapon.price} | {', '.join(weapon.figures)} |" in MANUAL


def test_the_manuals_new_effect_needs_nothing_but_its_class(monkeypatch):
    # Noting the key first has it removed again afterwards.
    monkeypatch.setitem(EFFECTS, "venom", None)
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], vars(base) | vars(catalogue))
    assert Weapon(**design("fang", "hand", "Venom 2")).special_text == "Venom: 2 more damage, through any armour"
    play = shooting("venom 2", counter(6, 4, "vest"))
    assert play.advice["pieces"]["b1"]["shots"][0]["then"] == ["John Zombie is poisoned: 2 damage."]
    assert play.shoot("b1", "r1", "gun", HIT)["r1"]["hp"] == 17
