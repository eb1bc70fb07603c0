"""Drafting an edit, seeing its exact effect, and publishing it."""

from fractions import Fraction
from itertools import product

import pytest
from django.urls import reverse

from games.models import Weapon
from games.rules.arena import printed
from games.tables.current import current_rows, printed_rows
from games.tables.editing import apply_edits
from games.tables.history import revisions
from tests.workbench.grid import fill_in
from workbench.models import Draft
from workbench.services.drafts import revise_draft, start_draft

DRAFTS = "/api/v1/workbench/drafts/"


@pytest.fixture
def draft(admin_user):
    return start_draft(admin_user, "arena", "", {"weapons": {"bazooka": {"price": 150}}})


def bazooka():
    return Weapon.objects.values_list("price", "range").get(slug="bazooka")


def figure(answer, key, measure):
    (line,) = [line for table in answer.json()["figures"] for line in table["lines"] if line["key"] == key]
    return next((cell["before"], cell["after"]) for cell in line["cells"] if cell["measure"] == measure)


def test_a_draft_changes_nothing_until_it_is_published_once(staff):
    made = staff.post(DRAFTS, {"game": "arena", "name": "Cheaper", "edits": {"weapons": {"bazooka": {"price": 150}}}})
    assert bazooka() == (200, 8)
    assert staff.post(f"{DRAFTS}{made.json()['id']}/publish/").json()["published_at"]
    assert (bazooka(), revisions("arena")[0].reason) == ((150, 8), "Cheaper")
    assert staff.post(f"{DRAFTS}{made.json()['id']}/publish/").json()["code"] == "already_published"


def test_a_draft_is_not_published_over_a_newer_edit_until_it_catches_up(staff, draft, edit):
    edit("bazooka", range=9)
    assert staff.post(f"{DRAFTS}{draft.pk}/publish/").json()["code"] == "edited_since"
    staff.put(f"{DRAFTS}{draft.pk}/", {"edits": {"weapons": {"bazooka": {"price": 140}}}})
    assert staff.post(f"{DRAFTS}{draft.pk}/publish/").json()["code"] == "edited_since"
    assert "Someone has published a newer edit" in staff.get(draft.get_absolute_url()).text
    staff.post(f"{DRAFTS}{draft.pk}/catch-up/")
    staff.post(f"{DRAFTS}{draft.pk}/publish/")
    assert bazooka() == (140, 9)


def test_an_edit_to_another_row_is_no_obstacle_and_is_kept(staff, draft, edit):
    edit("rifle", price=70)
    staff.post(f"{DRAFTS}{draft.pk}/publish/")
    assert (bazooka(), Weapon.objects.get(slug="rifle").price) == ((150, 8), 70)


def test_only_the_version_that_was_looked_at_is_published(admin_client, admin_user, draft):
    revise_draft(admin_user, draft, "", {"weapons": {"bazooka": {"price": 1}}})
    assert admin_client.post(reverse("workbench:publish", args=[draft.pk]), {"version": 1}).status_code == 409
    assert bazooka() == (200, 8)


def test_a_draft_that_no_longer_fits_the_tables_says_so(admin_client, admin_user):
    draft = start_draft(admin_user, "paperfield", "", {"dice": {"damage": {"faces": [1, 2, 3, 4, 6, 6]}}})
    edits = {"dice": {"damage": {"faces": [1, 2, 3, 4, 5, 8]}}, "units": {"tank": {"strength": 7}}}
    apply_edits(admin_user, "paperfield", edits)
    assert "no longer fits" in admin_client.get(draft.get_absolute_url()).text


def test_damage_a_shot_and_a_dollar_match_a_count_of_every_roll(staff, draft):
    counters, faces = printed.MARINES.counters + printed.ZOMBIES.counters, range(1, 7)
    shots = [a + one.accuracy > b + two.speed for one, two, a, b in product(counters, counters, faces, faces)]
    damage = 6 * Fraction(sum(shots), len(shots))
    answer = staff.get(f"{DRAFTS}{draft.pk}/figures/")
    assert figure(answer, "bazooka", "Damage a shot") == (float(damage), float(damage))
    assert figure(answer, "bazooka", "Damage per $100") == (float(damage / 2), float(damage * 2 / 3))
    assert figure(answer, "bazooka", "Splash to each bystander")[0] == float(damage / 6 * 4 / 2)
    assert figure(answer, "ray-gun", "Damage a shot") == (6, 6)


def test_paperfields_figures_follow_its_dice(staff, admin_user):
    draft = start_draft(admin_user, "paperfield", "", {"dice": {"damage": {"faces": [6, 6, 6, 5, 1, 1]}}})
    answer = staff.get(f"{DRAFTS}{draft.pk}/figures/")
    assert figure(answer, "tank", "In cover") == (1 / 6, 1 / 2)
    assert figure(answer, "turn", "May build") == (8 / 27, 8 / 27)


@pytest.mark.parametrize("game", ["arena", "paperfield"])
def test_an_untouched_grid_drafts_no_change(admin_client, game):
    url = reverse("workbench:tables", args=[game])
    admin_client.post(url, fill_in(admin_client, url))
    assert Draft.objects.get().edits == {}


def test_the_grid_drafts_only_what_its_user_changed(admin_client, edit):
    url = reverse("workbench:tables", args=["arena"])
    form = fill_in(admin_client, url)
    edit("rifle", price=70)
    admin_client.post(url, form | {"weapons.bazooka.price": 150, "counters.marines-1.hp": 30})
    assert Draft.objects.get().edits == {"weapons": {"bazooka": {"price": 150}}, "counters": {"marines-1": {"hp": 30}}}


def test_the_grid_marks_each_faulty_cell_and_keeps_the_rest(admin_client):
    url = reverse("workbench:tables", args=["arena"])
    typed = {
        "weapons.rifle.range": 0,
        "weapons.sword.price": "",
        "weapons.bazooka.price": 151,
        "weapons._new.name": "Bow",
    }
    page = admin_client.post(url, fill_in(admin_client, url) | typed)
    faulty = {"weapons.rifle.range", "weapons.sword.price"}
    faulty |= {"weapons._new.price", "weapons._new.strength", "weapons._new.range"}
    assert set(page.context["form"].errors) == faulty
    assert 'value="151"' in page.text


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("arena", {"weapons.rifle.price": "9.5", "weapons.rifle.range": 0, "counters.marines-1.hp": 0}),
        ("arena", {"weapons.rifle.effects": "magic", "weapons.sword.range": 3, "name": "x" * 101}),
        ("paperfield", {"units.tank.reach": "9.5", "units.tank.strength": 50, "units.artillery.reach": 99}),
        ("paperfield", {"dice.firing.faces": "1, 2", "structures.tent.strength": 50}),
    ],
)
def test_no_faulty_cell_hides_another(admin_client, game, typed):
    url = reverse("workbench:tables", args=[game])
    errors = admin_client.post(url, fill_in(admin_client, url) | typed).context["form"].errors
    assert {name: len(messages) for name, messages in errors.items()} == dict.fromkeys(typed, 1)
    assert not Draft.objects.exists()


def test_the_api_names_every_fault_in_a_row(staff):
    answer = staff.post(DRAFTS, {"game": "arena", "edits": {"weapons": {"rifle": {"price": 9.5, "range": 0}}}})
    assert [fault["column"] for fault in answer.json()["faults"]] == ["price", "range"]


@pytest.mark.parametrize(("name", "slug"), [("Long Bow", "long-bow"), ("Rifle!", "rifle-2"), ("弓", "weapon-d97da")])
def test_a_weapon_is_added_in_the_grid_and_dropped_by_clearing_its_name(admin_client, name, slug):
    url = reverse("workbench:tables", args=["arena"])
    cells = {"name": name, "kind": "gun", "price": 50, "strength": 3, "range": 7}
    admin_client.post(url, fill_in(admin_client, url) | {f"weapons._new.{key}": value for key, value in cells.items()})
    draft = Draft.objects.get()
    assert (list(draft.edits["weapons"]), draft.name) == ([slug], name)
    url = reverse("workbench:edit_draft", args=[draft.pk])
    admin_client.post(url, fill_in(admin_client, url) | {f"weapons.{slug}.name": ""})
    assert Draft.objects.get().edits == {}


def test_restoring_from_the_page_is_shown_as_a_draft_first(admin_client, edit):
    edit("bazooka", price=1, special="")
    page = admin_client.post(reverse("workbench:restore", args=["arena"]), follow=True)
    assert bazooka() == (1, 8)
    admin_client.post(reverse("workbench:publish", args=[page.context["draft"].pk]), {"version": 1})
    assert current_rows("arena") == printed_rows("arena")
