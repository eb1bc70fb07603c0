import re
from pathlib import Path

import pytest

from games.rules.arena import RULEBOOK, printed
from games.rules.dice import ScriptedDice
from games.rules.errors import Illegal, Malformed, RuleError
from games.rules.rulebook import Lineup
from tests.rules.arena.sandbox import Sandbox, counter, edited_weapons, rows

PAGE = (Path(__file__).parents[3] / "docs/rules/arena.md").read_text(encoding="utf-8")


def test_an_empty_setup_is_unarmed_marines_against_zombies_in_the_colosseum():
    game = RULEBOOK.open({})
    composed = RULEBOOK.open(RULEBOOK.compose({}, RULEBOOK.boards[0].layout, RULEBOOK.printed_tables(), {}))
    assert game.scenery() == composed.scenery()
    assert game.scenery()["pieces"]["r5"]["name"] == "Hungry Tim"
    assert game.start(ScriptedDice([])).state.phase == "deploy"


def test_orbs_that_are_left_out_are_the_usual_three():
    assert RULEBOOK.open({"mode": "orbs"}).start(ScriptedDice([])).state.orbs == ((8, 0), (10, 6), (12, 12))


def test_deployment_is_skipped_only_if_every_piece_has_a_place():
    assert Sandbox([counter(3, 3), {}]).view["phase"] == "deploy"
    assert Sandbox([counter(3, 3)] * 9, []).view["phase"] == "move"


def test_a_position_may_be_on_a_map_of_any_shape():
    play = Sandbox([counter(1, 0, speed=2)], [counter(6, 0)], map=["Bb...rR", "."])
    assert play.reach("b1") == {(2, 0), (3, 0), (0, 1)}


def test_a_mirror_match_says_whose_counter_it_means():
    lineups = {"blue": Lineup("zombies", [["sword"]]), "red": Lineup("zombies")}
    play = Sandbox(
        **RULEBOOK.compose({}, RULEBOOK.boards[1].layout, RULEBOOK.printed_tables(), lineups) | {"orbs": [[7, 5]]}
    )
    assert play.place("b1", (0, 1)).log == "Blue's John Zombie starts on A2."
    assert play["b1"]["hand"] == "sword"


@pytest.mark.parametrize(
    ("gear", "fits"),
    [
        (["sword"] * 3 + ["rifle"] * 2, True),
        (["rifle"] * 4, True),
        (["rifle"] * 5, False),
        (["sword", "rifle"] * 3, False),
    ],
)
def test_a1_a_counter_carries_a_hand_weapon_a_gun_and_three_spares(gear, fits):
    weapons = [weapon for slug in gear for weapon in printed.WEAPONS if weapon.slug == slug]
    if fits:
        RULEBOOK.armoury.check_gear(printed.MARINES.counters[0], weapons)
        assert Sandbox([counter(3, 3, *gear)]).game.scenery()["pieces"]["b1"]["gear"] == tuple(gear)
        return
    with pytest.raises(Illegal, match="Little Joe has too much to carry"):
        RULEBOOK.armoury.check_gear(printed.MARINES.counters[0], weapons)
    with pytest.raises(Malformed, match="too much to carry"):
        Sandbox([counter(3, 3, *gear)])


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"map": []}, "no rows"),
        ({"map": ["bBrR" + "." * 61]}, "64 squares wide and tall at most"),
        ({"map": ["bBr."]}, "exactly one Red flag square, and has none"),
        ({"map": ["bBrR?"]}, "'\\?' at E1"),
        ({"map": ["b#BRr"]}, "Blue has no free square"),
        ({"mode": "orbs", "orbs": []}, "at least one orb"),
        ({"mode": "orbs", "orbs": [[99, 0]]}, "orb in a wall or off the map"),
        ({"round_limit": 0}, "round_limit"),
        ({"blue": [{"id": "r1"}]}, "same id"),
        ({"blue": [{}] * 7}, "gives Blue 7 no hp"),
        ({"blue": [counter(0, 0)] * 65}, "length <= 64"),
        ({"blue": [{"gear": ["laser"]}]}, "not in the weapon table"),
        ({"blue": [counter(15, 0)], "red": []}, "in a wall or off the map"),
        ({"blue": [counter(0, 0)], "red": [counter(0, 0)]}, "both sides on A1"),
        ({"weapons": edited_weapons("rifle", range=-1)}, "Rifle's range must be from 0"),
        ({"weapons": edited_weapons("rifle", slug="pistol")}, "same slug"),
    ],
)
def test_a_bad_setup_is_refused_with_its_fault(setup, reason):
    with pytest.raises(Malformed, match=reason):
        RULEBOOK.open(setup)


@pytest.mark.parametrize(
    ("layout", "reason"),
    [
        (["bB.Rr"], "from 5 to 40 squares"),
        ([*rows(), "..."], "Row 10 of the map has 3 squares"),
        (rows([(6, y) for y in range(9)]), "Walls cut the Red flag square at M5 off"),
        ([*rows([(0, 8)]), "o#..........."], "gold square at A10"),
        (rows([(0, 1), (1, 0)]), "walled in on A1"),
        (["b..r.", ".....", ".....", ".....", "B...R"], "at least 4 rows or columns apart"),
        (["b...r", "B....", ".....", ".....", "....R"], "Move Blue's flag square, A2"),
    ],
)
def test_an_unplayable_map_is_refused_with_what_to_change(layout, reason):
    with pytest.raises(RuleError, match=reason):
        RULEBOOK.check_board({"rows": layout})


def test_orbs_need_gold_squares():
    RULEBOOK.check_options({"mode": "flag", "orbs": 3}, {"rows": rows()})
    with pytest.raises(Illegal, match="no gold squares"):
        RULEBOOK.check_options({"mode": "orbs", "orbs": 3}, {"rows": rows()})
    with pytest.raises(Illegal, match="this map has 5"):
        RULEBOOK.check_options({"mode": "orbs", "orbs": 6}, RULEBOOK.boards[1].layout)


def written_table(name):
    return re.search(f"<!-- table: {name} -->\n(.*?)\n<!-- /table -->", PAGE, re.DOTALL)[1].splitlines()[2:]


def cells(lines):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_the_rules_page_shows_the_printed_weapons():
    assert cells(written_table("weapons")) == [
        [weapon.name, kind, f"${weapon.price}", str(weapon.strength), reach, defence, weapon.special_text]
        for weapon in printed.WEAPONS
        for kind, reach, defence in [
            ("Gun", str(weapon.range), "") if weapon.kind == "gun" else ("Hand weapon", "", str(weapon.defence))
        ]
    ]


def test_the_rules_page_shows_the_printed_rosters_and_maps():
    assert cells(written_table("rosters")) == [
        [roster.name, one.name, *map(str, (one.hp, one.speed, one.accuracy, one.combat))]
        for roster in printed.ROSTERS.values()
        for one in roster.counters
    ]
    drawn = [line.split() for line in written_table("maps") if re.fullmatch("[.#obrBR ]+", line)]
    for column, maps in enumerate([printed.COLOSSEUM + printed.GATES, printed.PIT + printed.SANDS]):
        assert tuple(line[column] for line in drawn if line[column:]) == maps


def test_the_rules_page_marks_where_every_rule_comes_from():
    marked = re.findall(r"^\*\*(?:Printed|Ruling|Our design|House rule)\*\* ([AG]\d+)", PAGE, re.MULTILINE)
    assert sorted(marked) == sorted(["G1", "G2", *(f"A{number}" for number in range(1, 36))])
