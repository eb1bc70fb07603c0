"""Effects, gear and the expansion, from the editors and the spreadsheet through to the shop and the printed kit."""

import pytest
from django.urls import reverse

from games.models import Weapon
from games.rules.arena.expansion import SURPLUS_STORE
from games.rules.effects.catalogue import EFFECTS
from games.tables.current import current_rows
from games.tables.editing import printed_rows
from tests.support.sheets import FORMS, opened
from tests.workbench.grid import fill_in
from workbench.models import Draft

EXPANSION = "/api/v1/workbench/games/arena/expansions/"
SHEET = "/api/v1/games/arena/weapons/"


@pytest.fixture
def publish(staff):
    def run(verb):
        draft = staff.post(f"{EXPANSION}surplus-store/{verb}/").json()
        assert staff.post(f"/api/v1/workbench/drafts/{draft['id']}/publish/").status_code == 200
        return draft

    return run


def states(staff):
    return {item["slug"]: item["state"] for item in staff.get(EXPANSION).json()["results"][0]["items"]}


def upload(staff, data):
    return staff.generic("POST", f"{SHEET}import/", data, "text/csv")


def test_the_expansion_is_added_retired_and_added_again_through_drafts(staff, publish, edit):
    assert staff.post(f"{EXPANSION}surplus-store/retire/").json()["code"] == "nothing_to_retire"
    assert staff.post(f"{EXPANSION}surplus-store/add/").status_code == 201
    assert current_rows("arena") == printed_rows("arena")
    assert len(publish("add")["changes"]) == len(SURPLUS_STORE.weapons)
    assert set(states(staff).values()) == {"on_sale"}
    assert staff.post(f"{EXPANSION}surplus-store/add/").json()["code"] == "nothing_to_add"
    edit("medkit", price=99)
    publish("retire")
    assert set(states(staff).values()) == {"retired"}
    publish("add")
    assert Weapon.objects.values_list("price", "retired").get(slug="medkit") == (99, False)
    assert staff.post(f"{EXPANSION}other/add/").status_code == 404


def test_the_expansion_leaves_an_admins_own_weapons_alone(staff, publish, edit):
    edit("shotgun", name="Blunderbuss", kind="gun", price=5, strength=1, range=2)
    edit("rifle", name="MORTAR")
    before = current_rows("arena")["weapons"]
    publish("add")
    publish("retire")
    assert {slug for slug, state in states(staff).items() if state == "taken"} == {"shotgun", "mortar"}
    assert current_rows("arena")["weapons"].items() >= before.items()


def test_the_page_drafts_the_expansion_and_the_lab_weighs_it(admin_client):
    draft = admin_client.post(reverse("workbench:add_expansion", args=["arena", "surplus-store"]), follow=True)
    assert "Share of damage spared" in draft.text
    assert "Yours stays" not in admin_client.get(reverse("workbench:expansions", args=["arena"])).text
    assert admin_client.get(reverse("workbench:expansions", args=["paperfield"])).status_code == 404


def test_the_shop_the_rules_and_the_kit_explain_effects_only_once_there_are_some(
    admin_client, admin_user, api, publish
):
    team = api(admin_user).post("/api/v1/teams/", {"name": "Tin Hats", "game": "arena", "roster": "marines"}).json()
    shop, rules, kit = (
        f"/teams/{team['id']}/shop/",
        reverse("games:rules", args=["arena"]),
        reverse("games:print", args=["arena"]),
    )
    assert not any(EFFECTS["burn"].rule in admin_client.get(page).text for page in (shop, kit))
    assert "skip this section" in admin_client.get(rules).text
    publish("add")
    for page in (shop, rules, kit):
        text = admin_client.get(page).text
        assert [weapon.name for weapon in SURPLUS_STORE.weapons if weapon.special_text not in text] == []
        assert EFFECTS["burn"].rule in text, page
        assert "our own" in text.lower()


def test_the_grid_keeps_a_special_where_older_programs_read_it(admin_client):
    url = reverse("workbench:tables", args=["arena"])
    cells = fill_in(admin_client, url)
    assert cells["weapons.bazooka.effects"] == "splash 2 4 2"
    typed = {"weapons.bazooka.effects": "Burning 1 2, accuracy 1, splash 1 4 2", "weapons.sniper.effects": ""}
    admin_client.post(url, cells | typed)
    assert Draft.objects.get().edits["weapons"] == {
        "bazooka": {"splash_radius": 1, "effects": "accuracy 1, burn 1 2"},
        "sniper": {"special": "", "accuracy_bonus": 0},
    }


def test_the_api_lists_the_effects_and_takes_each_ones_example(staff, api):
    effects = api().get("/api/v1/effects/").json()["results"]
    assert [effect["key"] for effect in effects] == list(EFFECTS)
    for effect in effects:
        numbers = {"kind": "gear"} if effect["fits"] == ["gear"] else {"kind": "gun", "strength": 3, "range": 5}
        body = {
            "slug": effect["key"].replace("_", "-"),
            "name": effect["name"],
            "price": 10,
            "effects": effect["example"],
        } | numbers
        assert staff.post("/api/v1/weapons/", body).json()["effects"] == effect["example"]


def test_an_effect_cannot_be_both_the_special_and_in_the_list(staff):
    answer = staff.patch("/api/v1/weapons/sniper/", {"effects": "accuracy 2"}).json()
    assert answer["fields"] == {"effects": ["Accuracy is already its special. Give each effect once."]}


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_effects_and_gear_go_out_to_a_spreadsheet_and_come_back(extension, staff, publish, edit):
    publish("add")
    before, file = current_rows("arena"), staff.get(f"{SHEET}export.{extension}").content
    edit("flamethrower", effects="slow 1")
    edit("rifle", effects="pierce 1")
    assert len(upload(staff, file).json()["changes"]) == 2
    assert current_rows("arena") == before


def test_a_sheet_with_no_effects_column_leaves_them_as_they_are(staff, edit):
    edit("rifle", effects="pierce 1")
    upload(staff, b"name,price,special\nRifle,70,\n")
    assert Weapon.objects.values_list("price", "effects").get(slug="rifle") == (70, "pierce 1")


def test_a_sheet_adds_gear_and_names_the_row_of_a_bad_effect(staff):
    rows = [["Name", "Kind", "Price", "WS", "Effects"], ["Helmet", "Gear", 20, "", "Armour 1"]]
    refused = upload(staff, FORMS["utf-8"]([*rows, ["Sword", "hand", 30, 3, "brun 1 2"]]))
    assert (refused.status_code, "Did you mean" in refused.text, "ow 3" in refused.text) == (400, True, True)
    assert current_rows("arena") == printed_rows("arena")
    upload(staff, FORMS["utf-8"](rows))
    assert Weapon.objects.values_list("kind", "strength", "effects").get(slug="helmet") == ("gear", 0, "armour 1")


def test_a_teams_export_says_what_its_gear_does(staff, publish):
    publish("add")
    team = staff.post("/api/v1/teams/", {"name": "Tin Hats", "game": "arena", "roster": "marines"}).json()["id"]
    staff.post(f"/api/v1/teams/{team}/purchases/", {"weapon": "flak-vest"})
    assert ["Flak Vest", "", "", "", "20", "Armour 1"] in opened(staff.get(f"/api/v1/teams/{team}/export.csv").content)
