"""The Django admin."""

import json

import pytest
from django.contrib import admin
from django.urls import reverse

from games.models import Weapon
from games.paperfield.models import Die
from games.rules.registry import rulebook
from games.services import save_board
from games.tables.current import current_rows
from games.tables.history import revisions
from teams.services.shop import buy
from tests.support.matches import resign, start_match


@pytest.fixture
def staff(client, designer):
    client.force_login(designer)
    return client


def save_rifle(staff, seen, **cells):
    form = {column: value for column, value in (seen | cells).items() if value is not False}
    url = reverse("admin:games_weapon_change", args=[Weapon.objects.get(slug="rifle").pk])
    return staff.post(url, form | {"seen": json.dumps(seen)})


def rifle():
    return current_rows("arena")["weapons"]["rifle"]


def test_an_edit_is_saved_once_with_its_author(staff):
    assert save_rifle(staff, rifle(), price=70, reason="Too dear").status_code == 302
    assert [(r.by, r.reason, r.change.changed) for r in revisions("arena")] == [("designer", "Too dear", {"price": 70})]


@pytest.mark.parametrize(
    "cells", [{"range": 0}, {"price": -1}, {"splash_roll": 3}, {"name": "Pistol"}, {"price": 9.5, "range": 0}]
)
def test_nonsense_is_refused_at_its_field(staff, cells):
    assert list(save_rifle(staff, rifle(), **cells).context["adminform"].form.errors) == list(cells)
    assert revisions("arena") == []


def test_a_form_opened_before_another_edit_does_not_overwrite_it(staff, edit):
    opened = rifle()
    edit("rifle", range=9)
    assert "since you opened it" in save_rifle(staff, opened, price=70).text
    assert (rifle()["price"], rifle()["range"]) == (90, 9)


def test_a_weapon_is_added_but_not_over_another(staff):
    form = {column: value for column, value in rifle().items() if value is not False} | {"name": "Musket", "price": 5}
    assert (
        "slug"
        in staff.post(reverse("admin:games_weapon_add"), form | {"slug": "rifle"}).context["adminform"].form.errors
    )
    assert staff.post(reverse("admin:games_weapon_add"), form | {"slug": "musket"}).status_code == 302
    assert (rifle()["price"], current_rows("arena")["weapons"]["musket"]["price"]) == (90, 5)


def test_dice_faces_are_typed_as_a_list(staff):
    url = reverse("admin:paperfield_die_change", args=[Die.objects.get(slug="movement").pk])
    assert 'value="tool, 2, 3, 4, 5, 6"' in staff.get(url).text
    assert "needs 6 faces" in staff.post(url, {"faces": "1, 2"}).text
    staff.post(url, {"faces": "Tool,tool 4, 4, 8, 8"})
    assert Die.objects.get(slug="movement").faces == ["tool", "tool", 4, 4, 8, 8]


def test_chosen_rows_are_restored_as_printed(staff, edit):
    edit("rifle", price=70)
    edit("sword", price=5)
    chosen = {"action": "restore_printed", "_selected_action": Weapon.objects.get(slug="rifle").pk}
    staff.post(reverse("admin:games_weapon_changelist"), chosen)
    assert (rifle()["price"], Weapon.objects.get(slug="sword").price) == (90, 5)


def test_a_rows_history_shows_only_that_row(staff, edit):
    edit("rifle", price=71)
    edit("sword", price=5)
    page = staff.get(reverse("admin:games_weapon_history", args=[Weapon.objects.get(slug="rifle").pk]), follow=True)
    assert [revision.change.row for revision in page.context["page"]] == ["rifle"]


def test_every_page_opens_without_inline_style_and_nothing_of_the_game_can_be_deleted(admin_client, marines, zombies):
    buy(marines.owner, marines, "rifle")
    save_board(marines.owner, "arena", "Mine", rulebook("arena").boards[0].layout)
    resign(start_match(marines, zombies), zombies.owner)
    ours = [
        model for model in admin.site._registry if model._meta.app_label in ("games", "paperfield", "teams", "matches")
    ]
    assert len(ours) == 12
    for model in ours:
        name, pk = f"admin:{model._meta.app_label}_{model._meta.model_name}", model.objects.first().pk
        for url in (reverse(f"{name}_changelist"), reverse(f"{name}_change", args=[pk])):
            page = admin_client.get(url)
            assert (page.status_code, "<style" in page.text, " style=" in page.text) == (200, False, False), url
        assert admin_client.post(reverse(f"{name}_delete", args=[pk]), {"post": "yes"}).status_code == 403
        if model._meta.app_label in ("teams", "matches"):
            assert admin_client.post(reverse(f"{name}_change", args=[pk]), {"money": 9999}).status_code == 403


def test_a_live_matchs_secret_can_be_neither_read_nor_searched_for(admin_client, live_match):
    page = admin_client.get(reverse("admin:matches_match_change", args=[live_match.pk])).text
    assert live_match.commitment in page
    assert live_match.secret not in page
    matches = reverse("admin:matches_match_changelist")
    assert admin_client.get(matches, {"status__exact": "live", "game": "arena"}).status_code == 200
    assert admin_client.get(matches, {"secret__startswith": "a"}).status_code == 400
    results = reverse("admin:teams_team_changelist")
    assert admin_client.get(results, {"seats__match__secret__startswith": "a"}).status_code == 400


def test_a_board_cannot_be_renamed_as_a_shipped_one(admin_client, owner):
    shipped = rulebook("arena").boards[0]
    board = save_board(owner, "arena", "Mine", shipped.layout)
    url = reverse("admin:games_board_change", args=[board.pk])
    assert "already has a map called" in admin_client.post(url, {"name": shipped.name}).text

    board.name = shipped.name
    board.save()
    assert admin_client.post(url, {"name": shipped.name, "shelved": "on"}).status_code == 302
