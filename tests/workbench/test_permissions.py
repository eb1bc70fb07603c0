"""Only admins reach the workbench or change a table."""

import re

import pytest

from games.tables.current import current_rows, printed_rows
from workbench.models import Draft, Trial
from workbench.services.drafts import start_draft
from workbench.urls import PAGES

ROUTES = [
    "post weapons/",
    "patch weapons/rifle/",
    "patch games/arena/tables/",
    "patch games/arena/tables/weapons/rifle/",
    "post games/arena/tables/restore/",
    "get games/arena/history/",
    "post games/arena/history/weapons/1/revert/",
    *(f"{method} workbench/{kind}/" for method in ("get", "post") for kind in ("drafts", "runs")),
    *(f"{method} workbench/drafts/{{pk}}/" for method in ("get", "put", "delete")),
    "post workbench/drafts/{pk}/publish/",
    "post workbench/drafts/{pk}/catch-up/",
    "get workbench/drafts/{pk}/figures/",
    "get workbench/runs/1/",
    "post workbench/runs/1/cancel/",
    "get workbench/games/arena/figures/",
    "get workbench/games/arena/evidence/",
]


@pytest.fixture
def draft(admin_user):
    yield (draft := start_draft(admin_user, "arena", "", {"weapons": {"rifle": {"price": 1}}}))
    assert current_rows("arena") == printed_rows("arena")
    assert (Draft.objects.get(), Trial.objects.count()) == (draft, 0)


def test_the_api_turns_away_players_and_strangers(api, owner, draft):
    for client, status in ((api(), 401), (api(owner), 403)):
        for method, route in map(str.split, ROUTES):
            answer = getattr(client, method)(f"/api/v1/{route.format(pk=draft.pk)}", {"price": 1})
            assert answer.status_code == status, route


def test_the_pages_turn_away_players_and_strangers(api, owner, draft):
    parts = {"pk": draft.pk, "game": "arena", "table": "weapons", "revision": 1, "slug": "pit"}
    parts |= {"row": "rifle", "expansion": "any"}
    player, stranger = api(owner), api()
    for route, _, _ in PAGES:
        url = "/workbench/" + re.sub(r"<\w+:(\w+)>", lambda part: str(parts[part[1]]), route)
        for method in ("get", "post"):
            assert getattr(player, method)(url).status_code == 403, url
            assert getattr(stranger, method)(url).url.startswith("/accounts/login/"), url


def test_the_admin_turns_away_players(api, owner):
    assert "login" in api(owner).get("/admin/games/weapon/").url
