"""Drafts that each add a row never overwrite one another."""

import pytest
from django.urls import reverse

from games.tables.base import SLUG
from games.tables.current import current_rows
from games.tables.gear import WEAPONS
from games.tables.slugs import slug_for
from tests.workbench.grid import fill_in
from workbench.models import Draft
from workbench.services.drafts import catch_up, publish, start_draft


@pytest.fixture
def draft_weapon(admin_client):
    def add(name, **cells):
        url = reverse("workbench:tables", args=["arena"])
        cells = {"name": name, "kind": "hand", "price": 50, "strength": 3} | cells
        admin_client.post(url, fill_in(admin_client, url) | {f"weapons._new.{key}": cells[key] for key in cells})
        return Draft.objects.latest("pk")

    return add


def prices():
    return {row["name"]: row["price"] for row in current_rows("arena")["weapons"].values()}


def test_names_in_any_script_get_sound_slugs_of_their_own():
    names = ["Меч", "Лук", "Меч 2", "Лук 2", "弓", "🏹", "⚔", "_", "Ödön", "x" * 39 + "я", "x" * 39 + "ю", "a_-_b"]
    slugs = [slug_for(WEAPONS, name, ()) for name in names]
    assert len(set(slugs)) == len(names)
    assert all(SLUG.fullmatch(slug) for slug in slugs)
    assert slug_for(WEAPONS, "Ödön", {"odon"}) == "odon-2"


def test_two_drafts_in_another_script_are_both_published(draft_weapon, admin_user):
    for draft in [draft_weapon("Меч", price=51), draft_weapon("Лук", price=52)]:
        publish(admin_user, draft)
    assert (prices()["Меч"], prices()["Лук"]) == (51, 52)


def test_a_draft_whose_slug_was_taken_offers_to_keep_both(draft_weapon, admin_client, admin_user):
    first, second = draft_weapon("Bow+", price=51), draft_weapon("Bow", kind="gun", range=5, price=52)
    publish(admin_user, first)
    page = admin_client.get(second.get_absolute_url()).text
    assert ("Keep both" in page, "on top of theirs" in page, "no longer fits" in page) == (True, False, False)
    publish(admin_user, catch_up(admin_user, second))
    assert (prices()["Bow+"], prices()["Bow"]) == (51, 52)


def test_editing_a_draft_whose_slug_was_taken_keeps_both(draft_weapon, admin_client, admin_user):
    first, second = draft_weapon("Bow+", price=51), draft_weapon("Bow", price=52)
    publish(admin_user, first)
    url = reverse("workbench:edit_draft", args=[second.pk])
    admin_client.post(url, fill_in(admin_client, url))
    publish(admin_user, second)
    assert (prices()["Bow+"], prices()["Bow"]) == (51, 52)


def test_the_same_weapon_added_twice_is_a_clash_until_one_is_renamed(draft_weapon, admin_client, admin_user):
    first, second = draft_weapon("Bow", price=51), draft_weapon("bow", price=52)
    publish(admin_user, first)
    assert "on top of theirs" in admin_client.get(second.get_absolute_url()).text
    url = reverse("workbench:edit_draft", args=[second.pk])
    admin_client.post(url, fill_in(admin_client, url) | {"weapons.bow.name": "Long Bow"})
    publish(admin_user, catch_up(admin_user, second))
    assert (prices()["Bow"], prices()["Long Bow"]) == (51, 52)


def test_a_roster_whose_slug_was_taken_brings_its_counters_to_the_new_one(admin_user):
    first, second = (
        start_draft(admin_user, "arena", "", {"rosters": {"new": {"name": name}}}) for name in ("Orcs", "Elves")
    )
    publish(admin_user, first)
    publish(admin_user, catch_up(admin_user, second))
    counters = current_rows("arena")["counters"]
    assert (counters["new-6"]["name"], counters["elves-6"]["name"]) == ("Orcs 6", "Elves 6")
