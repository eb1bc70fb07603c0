import re
from pathlib import Path

import pytest

from games.rules.errors import Malformed, RuleError
from games.rules.paperfield import RULEBOOK
from games.rules.paperfield.tables import TableFault, check_tables
from tests.rules.paperfield.sandbox import ROAD, Sandbox, column, position

RULES_PAGE = (Path(__file__).parents[3] / "docs/rules/paperfield.md").read_text(encoding="utf-8")


def layout(lands=ROAD, **force):
    return {"lands": lands, "force": force or {"tank": 3}}


def edited(play, slug, /, **changes):
    tables = RULEBOOK.printed_tables()
    next(row for row in tables[play] if row["slug"] == slug).update(changes)
    return tables


@pytest.mark.parametrize(
    "playable",
    [
        *(board.layout for board in RULEBOOK.boards),
        layout([["blue-base", "town", "red-base"]]),
        layout(column("blue-base", "town", "plain", "red-base")),
        layout([["red-base", "plain"], ["river", "plain"], ["town", "plain"], ["plain", "plain"], ["blue-base"] * 2]),
        layout(tank=24),
    ],
)
def test_a_playable_field_is_accepted_and_opens(playable):
    RULEBOOK.check_board(playable)
    play = Sandbox(RULEBOOK.compose({}, playable, RULEBOOK.printed_tables(), {}), 6, 2)
    assert len({piece["at"] for piece in play.view["pieces"].values()}) == 2 * sum(playable["force"].values())


@pytest.mark.parametrize(
    ("unplayable", "why"),
    [
        (layout([]), "no lands"),
        (layout([["plain"] * 10]), "9 lands wide"),
        (layout(column(*["plain"] * 10)), "9 lands tall"),
        (layout([["red-base"], ["town", "plain"], ["blue-base"]]), "Row 2 of the field is not as long"),
        (layout(column("red-base", "swamp", "blue-base")), "Row 2 has a land called 'swamp'"),
        (layout(column("red-base", "plain", "blue-base")), "no town.*row 2, column 1"),
        (layout(column("red-base", "town", "town", "blue-base")), "2 towns"),
        (layout(column("red-base", "town", "plain", "plain", "blue-base")), "Move it to row 3, column 1"),
        (layout(column("plain", "town", "blue-base")), "Red has no base"),
        (layout(column("red-base", "plain", "town", "blue-base", "plain")), "opposite ends"),
        (layout([["red-base", "plain"], ["town", "blue-base"]]), "opposite ends"),
        (
            layout(column("red-base", "river", "town", "bridge", "blue-base")),
            "Red's base at row 1, column 1 has no way",
        ),
        (layout(tank=0), "force is empty"),
        (layout(tank=3, artillery=-1), "fewer than 0"),
        (layout(tank=20, artillery=5), "room for 24"),
        (layout(zeppelin=1), "no unit called 'zeppelin'"),
        ({"lands": ROAD}, "force"),
    ],
)
def test_an_unplayable_field_is_refused_with_its_reason(unplayable, why):
    with pytest.raises(RuleError, match=why):
        RULEBOOK.check_board(unplayable)
        RULEBOOK.check_pieces(unplayable, {}, new=True)


@pytest.mark.parametrize(
    ("tables", "why", "place"),
    [
        (edited("units", "tank", strength=6), "could not be destroyed in cover", ("tank", "strength")),
        (edited("units", "tank", strength=0), "at least 1", ("tank", "strength")),
        (edited("units", "artillery", reach=21), "from 1 to 20", ("artillery", "reach")),
        (edited("units", "tank", name=" "), "printable", ("tank", "name")),
        (edited("units", "artillery", name="tank"), "Two units", ("artillery", "name")),
        (edited("units", "tank", slug="zeppelin"), "exactly one row", ("", "")),
        (edited("structures", "base", strength=7), "no higher than 6", ("base", "strength")),
        (edited("structures", "tent", reach=1), "never fires", ("tent", "reach")),
        ({"dice": {"damage": ["gear", 1, 2, 3, 4, 5]}}, "Tank.*in cover", ("tank", "strength")),
        ({"dice": {"damage": [6] * 6}}, "who starts", ("damage", "faces")),
        ({"dice": {"firing": [1, 2]}}, "6 faces", ("firing", "faces")),
        ({"dice": {"firing": [True] * 6}}, "from 0 to 4", ("firing", "faces")),
        ({"dice": {"movement": ["gear", 2, 3, 4, 5, 6]}}, "tool or a whole number", ("movement", "faces")),
        ({"dice": {"movement": ["tool"] * 6}}, "above 0", ("movement", "faces")),
        ({"dice": {"construction": ["blank"] * 6}}, "build face", ("construction", "faces")),
    ],
)
def test_nonsense_in_a_table_is_refused_at_its_cell(tables, why, place):
    with pytest.raises(TableFault, match=why) as fault:
        check_tables(tables)
    assert (fault.value.row, fault.value.column) == place


def test_a_game_is_played_with_the_tables_in_its_setup():
    units = edited("units", "tank", name="Landship", reach=12, strength=2)["units"]
    play = position(red=[(0, 12), (4, 0)], units=units, dice={"movement": [9] * 6})
    play.steps(9).shots(1).shoot("b1", (0, 12), 3)
    assert "Landship 1 on A13. 3 matches strength 2 + cover 1: destroyed" in play.said
    assert play.move("b1", (0, 15)).view["steps"] == 0


def test_a_composed_setup_holds_every_table_and_equals_the_defaults():
    setup = RULEBOOK.compose({}, RULEBOOK.boards[0].layout, {}, {})
    assert setup.keys() == {"field", "round_limit", "blue", "red", "units", "structures", "dice"}
    assert RULEBOOK.open(setup).scenery() == RULEBOOK.open({}).scenery()


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ({"blue": [(5, 0)]}, "off the field"),
        ({"blue": [(3, 11)]}, "D12, which is not an empty box"),
        ({"blue": [(2, 22)]}, "not an empty box"),
        ({"blue": [(4, 0)]}, "not an empty box"),
        ({"tents": {"red": [(0, 24)]}}, "not an empty box"),
        ({"tents": {"red": [(0, 5)], "blue": [(0, 5)]}}, "not an empty box"),
        ({"tents": {"red": [(0, 5)] * 201}}, "200 tents"),
        ({"blue": [("tent", (0, 24))]}, "no unit called 'tent'"),
        ({"blue": [None] * 61}, "60 pieces"),
        ({"field": [["plain"] * 16]}, "15 lands"),
        ({"round_limit": 0}, "from 1 to 1000"),
        ({"first": "green"}, "first"),
    ],
)
def test_an_impossible_position_is_malformed(setup, why):
    with pytest.raises(Malformed, match=why):
        position(**setup)


@pytest.mark.parametrize(
    ("setup", "why"),
    [
        ({"blue": [{"id": "r1", "kind": "tank"}]}, "same id"),
        ({"field": ROAD}, "does not list Blue's pieces"),
        ({"field": [["town"]], "blue": [{"id": "b1", "kind": "tank"}], "red": []}, "room for 0 of its 1"),
    ],
)
def test_a_force_that_cannot_deploy_is_malformed(setup, why):
    with pytest.raises(Malformed, match=why):
        RULEBOOK.open(setup)


def test_a_position_needs_no_town_or_base():
    play = position([(0, 0)], [(9, 0)], [["plain", "plain"]]).steps(3).move("b1", (3, 0))
    assert play.shots(1).shoot("b1", (9, 0), 5).view["winner"] == "blue"


def page_table(name):
    lines = re.search(rf"<!-- table: {name} -->\n(.*?)\n<!-- /table -->", RULES_PAGE, re.DOTALL)[1].splitlines()
    return [line.strip("| ").split(" | ") for line in lines[2:]]


def test_the_rules_page_shows_the_shipped_tables():
    tables = RULEBOOK.printed_tables()
    for name in ("units", "structures"):
        assert page_table(name) == [[row["name"], str(row["reach"]), str(row["strength"])] for row in tables[name]]
    assert page_table("dice") == [[die.title(), ", ".join(map(str, faces))] for die, faces in tables["dice"].items()]
    for (name, size, force, _), board in zip(page_table("fields"), RULEBOOK.boards, strict=True):
        lands = board.layout["lands"]
        assert (name, size) == (board.name, f"{len(lands[0])} × {len(lands)}")
        assert list(map(int, re.findall(r"\d+", force))) == list(board.layout["force"].values())


def test_the_rules_page_marks_where_every_rule_comes_from():
    marked = re.findall(r"^### F(\d+)\. [^\n]+\n\n\*\*(?:Printed|Ruling|Our design|House rule)\*\*", RULES_PAGE, re.M)
    assert list(map(int, marked)) == list(range(1, 19))
