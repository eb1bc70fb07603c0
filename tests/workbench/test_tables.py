"""The tables through the API: what is seeded, what is refused, and going back."""

from importlib import import_module
from unittest.mock import Mock

import pytest
from django.apps import apps
from django.db import connection

from games.models import Weapon
from games.rules.basics import SIDES
from games.rules.registry import GAMES, rulebook
from games.rules.simulation import computer_setup, play_game
from games.tables import validation
from games.tables.current import current_rows, current_tables, printed_rows, tables_of
from games.tables.editing import restore_printed_tables
from games.tables.gear import WEAPONS

pytestmark = pytest.mark.django_db
CROSSBOW = {"slug": "crossbow", "name": "Crossbow", "kind": "gun", "price": 55, "strength": 3, "range": 7}


def empty_the_tables():
    for game in GAMES:
        for table in tables_of(game).values():
            table.model.objects.all().delete()


def test_the_migrations_seed_the_printed_tables():
    empty_the_tables()
    for app in ("games", "games.paperfield"):
        import_module(f"{app}.migrations.0002_printed_tables").seed(apps, connection.schema_editor())
    for game in GAMES:
        assert current_rows(game) == printed_rows(game)
        assert current_tables(game) == rulebook(game).printed_tables()


def test_restoring_refills_an_empty_database():
    empty_the_tables()
    restore_printed_tables()
    assert [current_rows(game) for game in GAMES] == [printed_rows(game) for game in GAMES]
    assert restore_printed_tables() == []


def test_anyone_reads_the_weapons(api):
    weapons = {row["slug"]: row for row in api().get("/api/v1/weapons/").json()["results"]}
    assert len(weapons) == 11
    assert weapons["rifle"].items() >= {"name": "Rifle", "price": 90, "strength": 4, "range": 6, "defence": 0}.items()


def test_an_admin_edits_a_weapon_and_the_history_says_who(staff):
    answer = staff.patch("/api/v1/weapons/rifle/", {"price": 70, "reason": "Nobody buys it"})
    assert (answer.status_code, answer.json()["price"]) == (200, 70)
    (entry,) = staff.get("/api/v1/games/arena/history/").json()["results"]
    assert (entry["by"], entry["reason"]) == ("designer", "Nobody buys it")
    assert entry["change"]["differences"] == [{"column": "price", "heading": "Price", "before": "$90", "after": "$70"}]


def test_a_weapon_sent_back_as_it_was_read_changes_nothing(staff):
    bazooka = staff.get("/api/v1/weapons/bazooka/").json()
    assert staff.patch("/api/v1/weapons/bazooka/", bazooka).json() == bazooka
    assert staff.get("/api/v1/games/arena/history/").json()["results"] == []


@pytest.mark.parametrize(
    ("slug", "column", "value"),
    [
        *(("rifle", "price", value) for value in (-5, 0, 10**30, 70.5, True, None, "cheap", [70])),
        *(("rifle", "name", value) for value in ("", " ", "a\0b", "x" * 41, "PISTOL", 7)),
        ("rifle", "strength", 0),
        ("rifle", "range", 0),
        ("rifle", "defence", 2),
        ("rifle", "splash_radius", 2),
        ("rifle", "special", "laser"),
        ("rifle", "retired", "yes"),
        ("rifle", "kind", "hand"),
        ("rifle", "slug", "musket"),
        ("rifle", "prize", 70),
        ("sword", "range", 3),
        *(("sword", "effects", value) for value in ("min_range 2", "armour 1", "magic", "burn 2", 7, ["slow 1"])),
        ("bazooka", "splash_roll", 7),
        ("bazooka", "splash_radius", 0),
        ("sniper", "accuracy_bonus", 0),
    ],
)
def test_nonsense_is_refused_at_its_field(staff, slug, column, value):
    answer = staff.patch(f"/api/v1/weapons/{slug}/", {column: value})
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [column])
    assert current_rows("arena") == printed_rows("arena")


def test_a_special_takes_its_numbers_with_it(staff):
    bazooka = staff.patch("/api/v1/weapons/bazooka/", {"special": ""}).json()
    assert (bazooka["splash_radius"], bazooka["splash_roll"], bazooka["splash_reduction"]) == (0, 0, 0)


def test_a_weapon_is_added_once_and_never_deleted(staff):
    assert staff.post("/api/v1/weapons/", CROSSBOW).status_code == 201
    assert staff.post("/api/v1/weapons/", CROSSBOW | {"price": 1}).json()["code"] == "slug_taken"
    assert staff.delete("/api/v1/weapons/crossbow/").status_code == 405
    assert current_rows("arena")["weapons"]["crossbow"]["price"] == 55
    assert list(staff.post("/api/v1/weapons/", CROSSBOW | {"slug": "Cross Bow", "name": "B"}).json()["fields"]) == [
        "slug"
    ]


def test_the_weapon_table_has_a_size_limit(staff):
    def add(count):
        cells = {column: value for column, value in CROSSBOW.items() if column != "slug"}
        weapons = {f"bow-{n}": cells | {"name": f"Bow {n}"} for n in range(count)}
        return staff.patch("/api/v1/games/arena/tables/", {"edits": {"weapons": weapons}})

    assert add(WEAPONS.most_rows - 11).status_code == 200
    assert "100 weapons at most" in add(WEAPONS.most_rows - 10).json()["detail"]


@pytest.mark.parametrize("extreme", [min, max])
def test_the_most_extreme_tables_that_are_accepted_can_be_played(staff, extreme):
    def limits(table, *columns):
        fields = {column: tables_of("arena")[table].field(column) for column in columns}
        return {column: extreme(v.limit_value for v in field.validators) for column, field in fields.items()}

    rows = current_rows("arena")
    weapons = {
        slug: {"strength": limits("weapons", "strength")["strength"] or 1, "price": 1} for slug in rows["weapons"]
    }
    weapons["ray-gun"] |= {"range": limits("weapons", "range")["range"] or 1}
    counters = dict.fromkeys(rows["counters"], limits("counters", "hp", "speed", "accuracy", "combat"))
    answer = staff.patch("/api/v1/games/arena/tables/", {"edits": {"weapons": weapons, "counters": counters}})
    assert answer.status_code == 200
    book, levels = rulebook("arena"), dict.fromkeys(SIDES, "normal")
    setup = computer_setup(book, levels, {"round_limit": 2}, tables=current_tables("arena"))
    assert setup["blue"][0]["hp"] == extreme(1, 999)
    assert play_game(book, setup, levels, 1).outcome.reason != "abandoned"


def test_one_bad_row_saves_none(staff):
    edits = {"weapons": {"rifle": {"price": 70}}, "counters": {"marines-1": {"hp": 0}}}
    answer = staff.patch("/api/v1/games/arena/tables/", {"edits": edits})
    assert [(f["table"], f["row"], f["column"]) for f in answer.json()["faults"]] == [("counters", "marines-1", "hp")]
    assert Weapon.objects.get(slug="rifle").price == 90


@pytest.mark.parametrize(
    "edits", [[], {"weapons": 3}, {"weapons": {"rifle": 3}}, {"spells": {}}, {"counters": {"marines-7": {"hp": 3}}}]
)
def test_edits_of_the_wrong_shape_are_refused(staff, edits):
    assert staff.patch("/api/v1/games/arena/tables/", {"edits": edits}).status_code == 400


def test_an_edit_made_from_old_values_is_refused(staff, edit):
    edit("rifle", price=80)
    body = {"edits": {"weapons": {"rifle": {"price": 70}}}, "seen": {"weapons": {"rifle": {"price": 90}}}}
    assert staff.patch("/api/v1/games/arena/tables/", body).status_code == 409
    assert Weapon.objects.get(slug="rifle").price == 80


def test_paperfields_units_and_dice_are_edited(staff):
    staff.patch("/api/v1/games/paperfield/tables/units/tank/", {"reach": 8})
    staff.patch("/api/v1/games/paperfield/tables/dice/firing/", {"faces": [1, 1, 1, 2, 2, 3]})
    tables = staff.get("/api/v1/games/paperfield/").json()["tables"]
    assert (tables["units"][0]["reach"], tables["dice"]["firing"]) == (8, [1, 1, 1, 2, 2, 3])


@pytest.mark.parametrize(
    ("row", "cells", "blamed"),
    [
        ("units/tank", {"strength": 6}, ("tank", "strength")),
        ("units/tank", {"reach": 0}, ("tank", "reach")),
        ("structures/base", {"strength": 7}, ("base", "strength")),
        ("dice/firing", {"faces": [1, 2]}, ("firing", "faces")),
        ("dice/firing", {"faces": "1, 2"}, ("firing", "faces")),
        ("dice/movement", {"faces": ["\0", 2, 3, 4, 5, 6]}, ("movement", "faces")),
        ("dice/damage", {"faces": [1, 1, 2, 3, 4, 5]}, ("tank", "strength")),
    ],
)
def test_paperfields_rules_refuse_nonsense_at_its_field(staff, row, cells, blamed):
    (fault,) = staff.patch(f"/api/v1/games/paperfield/tables/{row}/", cells).json()["faults"]
    assert (fault["row"], fault["column"]) == blamed


def revert(staff, position):
    entry = staff.get("/api/v1/games/arena/history/").json()["results"][position]
    return staff.post(f"/api/v1/games/arena/history/{entry['change']['table']}/{entry['id']}/revert/")


def test_reverting_takes_back_only_that_edit(staff, edit):
    edit("rifle", price=70)
    edit("rifle", range=9)
    assert revert(staff, 1).status_code == 200
    assert Weapon.objects.values_list("price", "range").get(slug="rifle") == (90, 9)


def test_an_edit_that_was_edited_again_is_not_reverted(staff, edit):
    edit("rifle", price=70)
    edit("rifle", price=60)
    assert revert(staff, 1).status_code == 409


def test_reverting_an_addition_retires_it(staff):
    staff.post("/api/v1/weapons/", CROSSBOW)
    revert(staff, 0)
    assert Weapon.objects.get(slug="crossbow").retired


def test_restoring_brings_back_the_print_and_retires_additions(staff, edit):
    staff.post("/api/v1/weapons/", CROSSBOW)
    edit("bazooka", special="", retired=True)
    staff.patch("/api/v1/games/arena/tables/counters/zombies-2/", {"hp": 99})
    assert len(staff.post("/api/v1/games/arena/tables/restore/").json()["changes"]) == 3
    rows = current_rows("arena")
    assert rows["weapons"].pop("crossbow")["retired"]
    assert rows == printed_rows("arena")


@pytest.mark.parametrize("door", ["api", "row", "sheet", "admin"])
def test_an_edit_reads_the_weapons_once_and_checks_them_once(door, admin_client, monkeypatch):
    rifle = Weapon.objects.get(slug="rifle")
    form = {column: value for column, value in WEAPONS.values_of(rifle).items() if value is not False}
    as_json = {"data": {"price": 70}, "content_type": "application/json"}
    edits = {
        "api": lambda: admin_client.patch("/api/v1/weapons/rifle/", **as_json),
        "row": lambda: admin_client.patch("/api/v1/games/arena/tables/weapons/rifle/", **as_json),
        "sheet": lambda: admin_client.post("/api/v1/games/arena/weapons/import/", "name,price\nRifle,70", "text/csv"),
        "admin": lambda: admin_client.post(f"/admin/games/weapon/{rifle.pk}/change/", form | {"price": 70}),
    }
    reads, checks = Mock(wraps=WEAPONS.stored), Mock(wraps=validation._starting_fault)
    monkeypatch.setattr(WEAPONS, "stored", reads)
    monkeypatch.setattr(validation, "_starting_fault", checks)
    edits[door]()
    rifle.refresh_from_db()
    assert (rifle.price, reads.call_count, checks.call_count) == (70, 1, 1)
