from random import Random

import pytest

from games.rules.arena import RULEBOOK, printed
from games.rules.basics import LEVELS, SIDES
from games.rules.dice import RandomDice
from games.rules.errors import RuleError
from games.rules.gear import GearTables
from games.rules.simulation import computer_setup, play_game
from tests.rules.arena.sandbox import BLUE_BASE, RED_BASE, Sandbox, counter, edited_weapons

ARMOURY = RULEBOOK.armoury
TABLES = GearTables.of(RULEBOOK.printed_tables())


def first_choice(play, level):
    return RULEBOOK.computer_actions(play.game, play.state, level, Random(0))[0]


def play_phase(play, level):
    moment, dice = play.moment, RandomDice(Random(0))
    while play.moment == moment:
        for action in RULEBOOK.computer_actions(play.game, play.state, level, Random(0)):
            play.step = play.game.apply(play.state, action, dice)
    return play


@pytest.mark.parametrize(
    ("level", "winner"), [("easy", None), ("normal", "blue"), ("hard", "blue"), ("expert", "blue")]
)
def test_a_relay_that_wins_this_turn_is_found_above_easy(level, winner):
    play = Sandbox([counter(11, 4), counter(8, 3), counter(3, 5)])
    assert play_phase(play, level).view["winner"] == winner


def test_hard_stands_on_the_enemys_base_to_stop_a_capture():
    play = Sandbox([counter(10, 1, speed=5), counter(3, 8)], [counter(*BLUE_BASE, speed=10)]).end()
    play.take("r1").move("r1", (8, 6)).end()
    # Red's flag is at home, so Blue's runner takes it on arriving, and must choose to stay.
    assert play_phase(play, "hard")["b1"]["at"] == RED_BASE


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_shots_go_to_the_carrier_and_otherwise_to_the_weakest(level):
    blue, red = [counter(2, 2, "rifle")], [counter(5, 2), counter(*BLUE_BASE), counter(4, 0, hp=14)]
    assert first_choice(Sandbox(blue, red).end().take("r2").end(), level).target == "r2"
    assert first_choice(Sandbox(blue, red[::2]).stand_still(), level).target == "r2"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bazooka_is_not_fired_into_a_crowd_of_allies(level):
    play = Sandbox([counter(1, 4, "bazooka"), *[counter(5, 4, hp=4)] * 3], [counter(7, 4)]).stand_still()
    assert play_phase(play, level).hp() == [20, 4, 4, 4, 20]


def random_map(random):
    width, height = random.randint(5, 16), random.randint(5, 12)
    while True:
        marks = [*"bBrRooo", *random.choices(".#", [4, 1], k=width * height - 7)]
        random.shuffle(marks)
        layout = {"rows": ["".join(marks[row * width :][:width]) for row in range(height)]}
        try:
            RULEBOOK.check_board(layout)
        except RuleError:
            continue
        return layout


def random_tables(random):
    tables = RULEBOOK.printed_tables()
    for weapon in tables["weapons"]:
        weapon |= {number: random.randint(0, 12) for number in ("strength", "range", "defence", "splash_roll")}
        weapon |= {"price": random.randint(0, 200), "retired": random.random() < 0.2}
    for roster in tables["rosters"]:
        del roster["counters"][random.randint(1, 6) :]
        for one in roster["counters"]:
            one |= {"hp": random.randint(1, 12), "speed": random.randint(0, 12), "combat": random.randint(0, 9)}
    return tables


@pytest.mark.parametrize("mode", ["flag", "orbs"])
def test_computers_finish_games_on_any_map_and_table(mode):
    for seed in range(25):
        random = Random(seed)
        levels = {side: random.choice(LEVELS) for side in SIDES}
        options = {"mode": mode, "round_limit": 6, "open_flag": bool(seed % 2)}
        options |= {rule: value for rule, value in RULEBOOK.presets["tournament"].items() if random.random() < 0.5}
        setup = computer_setup(RULEBOOK, levels, options, random_map(random), random_tables(random))
        assert play_game(RULEBOOK, setup, levels, seed).outcome.reason in ("capture", "orbs", "round_limit")


def test_a_game_that_cannot_end_is_abandoned_as_a_draw():
    setup = {"blue": [counter(0, 0, speed=0)], "red": [counter(9, 9, speed=0)], "round_limit": None}
    outcome = play_game(RULEBOOK, setup, dict.fromkeys(SIDES, "easy"), 0).outcome
    assert (outcome.winner, outcome.reason) == ("draw", "abandoned")


def cost(slugs, tables=TABLES):
    return sum(tables.weapon(slug).price for slug in slugs)


@pytest.mark.parametrize("money", [-50, 0, 9, 100, 350, 5000])
def test_shopping_stays_within_the_purse_and_everything_bought_is_carried(money):
    bought = ARMOURY.shopping_list(TABLES, [], money, "normal")
    assert cost(bought) <= max(money, 0)
    assert bool(bought) == (money >= 10)
    loadout = ARMOURY.share_out(printed.MARINES, [TABLES.weapon(slug) for slug in bought])
    assert sorted(slug for gear in loadout for slug in gear) == sorted(bought)


def test_shopping_spots_a_bargain_and_passes_over_what_is_retired_or_already_owned():
    cheap = GearTables.of(RULEBOOK.printed_tables() | {"weapons": edited_weapons("ray-gun", price=10)})
    assert ARMOURY.shopping_list(cheap, [], 350, "normal").count("ray-gun") == 6
    assert "ray-gun" not in ARMOURY.shopping_list(cheap, [cheap.weapon("ray-gun")] * 6, 350, "normal")
    retired = GearTables.of(RULEBOOK.printed_tables() | {"weapons": edited_weapons("pistol", retired=True)})
    assert "pistol" not in ARMOURY.shopping_list(retired, [], 350, "normal")


def test_sharing_out_a_huge_armoury_overloads_nobody():
    loadout = ARMOURY.share_out(printed.ZOMBIES, list(printed.WEAPONS) * 4)
    for one, gear in zip(printed.ZOMBIES.counters, loadout, strict=True):
        ARMOURY.check_gear(one, [TABLES.weapon(slug) for slug in gear])
        assert {TABLES.weapon(slug).kind for slug in gear} == {"gun", "hand"}


@pytest.mark.parametrize("kit", ARMOURY.kits, ids=lambda kit: kit.slug)
def test_a23_a_suggested_kit_costs_exactly_the_starting_money(kit):
    assert cost(kit.weapons) == ARMOURY.starting_money == 350
