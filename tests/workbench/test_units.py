"""Adding and retiring a Paperfield unit."""

import json

import pytest
from django.urls import reverse

from core.refusals import Refusal
from games.balance import contests_for
from games.models import Board
from games.rules.basics import LEVELS, SIDES
from games.rules.errors import RuleError
from games.rules.paperfield import RULEBOOK
from games.rules.simulation import play_game
from games.services import save_board
from games.tables.current import current_rows, current_tables, printed_rows
from games.tables.editing import apply_edits, restore_printed_tables
from games.tables.history import revert, revisions
from leagues.services.create import configure
from matches.services.seating import arrange_match
from teams.services.create import create_team
from tests.leagues.club import Club
from tests.support.matches import resign, seen_by_mover, start_match
from tests.workbench.grid import fill_in
from workbench.models import Draft
from workbench.services.drafts import publish

TABLES = "/api/v1/games/paperfield/tables/"
MORTAR = {"name": "Mortar", "reach": 11, "strength": 2}
LANDS = [["red-base"], ["plain"], ["town"], ["plain"], ["blue-base"]]
LAYOUT = {"lands": LANDS, "force": {"mortar": 2, "tank": 1}}


@pytest.fixture
def unit(admin_user):
    """`unit("tank", retired=True)` publishes that at once."""
    return lambda slug, **cells: apply_edits(admin_user, "paperfield", {"units": {slug: cells}})


@pytest.fixture
def field(unit, owner):
    unit("mortar", **MORTAR)
    return save_board(owner, "paperfield", "Mortar Alley", LAYOUT)


@pytest.fixture
def teams(owner, opponent):
    return [create_team(user, user.username, "paperfield") for user in (owner, opponent)]


def units():
    return current_rows("paperfield")["units"]


def blue_force(match):
    return [piece["name"] for piece in seen_by_mover(match)["scenery"]["pieces"].values() if piece["side"] == "blue"]


def test_a_unit_is_added_in_the_grid_the_admin_and_the_api(admin_client, admin_user, staff):
    url = reverse("workbench:tables", args=["paperfield"])
    admin_client.post(url, fill_in(admin_client, url) | {f"units._new.{key}": value for key, value in MORTAR.items()})
    publish(admin_user, Draft.objects.get())
    admin_client.post(reverse("admin:paperfield_unit_add"), MORTAR | {"slug": "jeep", "name": "Jeep"})
    staff.patch(TABLES, {"edits": {"units": {"scout": MORTAR | {"name": "Scout"}}}})
    assert list(units())[4:] == ["mortar", "jeep", "scout"]
    assert units()["mortar"] == MORTAR | {"retired": False}


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        ({"mortar": MORTAR | {"strength": 6}}, "strength"),
        ({"damage": MORTAR | {"reach": 21}}, "reach"),
        ({"mortar": {"name": "Mortar", "strength": 2}}, "reach"),
        ({"mortar": MORTAR | {"name": "tank"}}, "name"),
        ({"tent": MORTAR}, "name"),
        ({"Mortar!": MORTAR}, "slug"),
        ({f"u{n}": MORTAR | {"name": f"U{n}"} for n in range(17)}, "name"),
        ({slug: {"retired": True} for slug in printed_rows("paperfield")["units"]}, "retired"),
    ],
)
def test_nonsense_is_refused_at_its_cell(staff, rows, column):
    faults = staff.patch(TABLES, {"edits": {"units": rows}}).json()["faults"]
    assert {(fault["table"], fault["column"]) for fault in faults} == {("units", column)}
    assert current_rows("paperfield") == printed_rows("paperfield")


def test_the_builder_offers_added_units_and_not_retired_ones(client, owner, unit):
    unit("name", **MORTAR)  # A slug that the builder's form has a use for.
    unit("tank", retired=True)
    client.force_login(owner)
    drawing = {"name": "Mine", "tiles": json.dumps(LANDS), "force-name": 2, "force-tank": 0}
    client.post(reverse("paperfield:board_editor"), drawing)
    assert Board.objects.get(name="Mine").layout["force"] == {
        "name": 2,
        "assault-gun": 0,
        "artillery": 0,
        "rocket-truck": 0,
    }


def test_a_retired_unit_plays_on_its_fields_but_joins_no_new_one(field, unit, teams, owner):
    unit("mortar", retired=True)
    unit("tank", retired=True)
    made = start_match(*teams, staked=False, options={"field": field.slug})
    assert blue_force(made) == ["Tank", "Mortar 1", "Mortar 2"]
    resign(made, owner)
    assert blue_force(start_match(*teams, staked=False))[:2] == ["Tank 1", "Tank 2"]
    with pytest.raises(RuleError, match="Mortar is retired"):
        save_board(owner, "paperfield", "Again", LAYOUT)


def test_the_lab_tries_the_units_on_offer(field, unit):
    unit("tank", retired=True)
    contests = contests_for("paperfield", current_tables("paperfield"), {}, RULEBOOK.boards[0].layout)
    assert "unit:tank" not in contests
    assert [piece["kind"] for piece in contests["unit:mortar"].bouts[0].setup["blue"]] == ["mortar"] * 6


def test_a_pinned_league_refuses_a_field_with_a_newer_unit(client, owner, unit):
    club = Club(owner, game="paperfield", pin_tables=True)
    unit("mortar", **MORTAR)
    newer = {"field": save_board(owner, "paperfield", "Newer", LAYOUT).slug}
    with pytest.raises(Refusal, match=r"pinned its tables.*mortar"):
        configure(owner, club.league, options=newer)
    pair, circuit = [club.join(name).team for name in "AB"], club.season.circuit
    with pytest.raises(Refusal, match=r"pinned its tables.*mortar"):
        arrange_match(*pair, staked=True, options=newer, circuit=circuit)
    page = client.get(reverse("games:print", args=["paperfield"]), {"circuit": circuit.pk, "board": newer["field"]})
    assert "newer than the tables" in page.text

    unused = save_board(owner, "paperfield", "None of them", LAYOUT | {"force": {"mortar": 0, "tank": 1}})
    configure(owner, club.league, options={"field": unused.slug})
    configure(owner, club.league, options=newer, pin_tables=False)
    assert club.season.options["field"] == newer["field"]


def test_reverting_or_restoring_retires_an_added_unit_and_leaves_it_playable(admin_user, field, unit, teams):
    revert(admin_user, "paperfield", "units", revisions("paperfield")[0].id)
    assert units()["mortar"]["retired"]
    apply_edits(admin_user, "paperfield", {"dice": {"damage": {"faces": [1, 2, 3, 4, 5, 12]}}})
    unit("tank", name="Landship")
    unit("mortar", name="Tank", strength=9, retired=False)
    restore_printed_tables("paperfield", admin_user)
    assert units()["mortar"] == {"name": "Tank", "reach": 11, "strength": 5, "retired": True}
    assert len(blue_force(start_match(*teams, options={"field": field.slug}))) == 3


def test_an_added_unit_is_printed_as_a_hull_with_its_initial(client, field):
    text = client.get(reverse("games:print", args=["paperfield"]), {"board": field.slug}).text
    # Two cut-outs and a line of the table, for each side.
    assert (text.count("art/unit-blue.svg"), text.count("art/unit-red.svg"), text.count(">M</text>")) == (3, 3, 6)


@pytest.mark.parametrize("level", LEVELS)
def test_computers_finish_a_game_with_an_added_unit(field, level):
    setup = RULEBOOK.compose({}, LAYOUT, current_tables("paperfield"), {})
    assert play_game(RULEBOOK, setup, dict.fromkeys(SIDES, level), seed=1).outcome.by_objective


def test_a_record_replays_with_its_own_units(api, field, unit, teams, owner):
    match = start_match(*teams, options={"field": field.slug})
    resign(match, owner)
    record = api(owner).get(f"/api/v1/matches/{match.code}/record/").json()
    unit("mortar", reach=3, retired=True)
    pieces = api().post("/api/v1/records/frames/", record).json()["scenery"]["pieces"]
    assert (pieces["b2"]["kind"], pieces["b2"]["reach"]) == ("mortar", 11)
