"""Every route, by every method, as each kind of visitor. A route that no app's `routes.POLICY` covers fails."""

import re
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns, simplify_regex
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from events.models import Event
from events.services.claims import make_link
from games.models import Weapon
from games.services import save_board
from games.tables.editing import apply_edits
from leagues.services import announcements, arranging, create, entries, online, reports, results, seasons
from matches.services import chat
from matches.services.seating import open_match, ready
from paperworlds.urls import urlpatterns
from tabletop.services.sheets import open_fixture_sheet
from teams.services.shop import buy
from tests.support.roles import ANYONE
from workbench.services.drafts import start_draft
from workbench.services.trials import start_trial

APPS = (
    *("moderation", "campaigns", "lessons", "reviews", "uploads", "players", "events", "tabletop", "workbench"),
    *("games", "teams", "matches", "leagues", "accounts", "paperworlds"),
)
APP_ROUTES = [import_module(f"tests.{app}.routes") for app in APPS]
POLICY = [rule for routes in APP_ROUTES for rule in routes.POLICY]
ROUTES = sorted(
    {re.sub(r"<\w+:", "<", simplify_regex(pattern)) for _, pattern, *_ in extract_views_from_urlpatterns(urlpatterns)}
)
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "?\b(?!django_session)', re.IGNORECASE)


@pytest.fixture(autouse=True)
def _no_downtime_to_forgive(monkeypatch):
    monkeypatch.setattr("matches.clocks.site_is_up", lambda: True)


@pytest.fixture
def world(owner, opponent, outsider, admin_user, django_user_model, marines, zombies):
    organiser = django_user_model.objects.create_user("organiser")
    league = create.create_league(organiser, "Hidden Cup", "arena", public=False, format="double_round_robin")
    season = league.season
    ours, theirs = (entries.enter(u, season, name=u.username, invitation=league.invitation) for u in (owner, opponent))
    paper = entries.add_team(organiser, season, "On Paper")
    Event.objects.create(league=league, round_minutes=40)
    seasons.start_season(organiser, season)
    reserve = entries.enter(
        django_user_model.objects.create_user("late"), season, name="Late", invitation=league.invitation
    )
    result = results.record_paper_result(organiser, season, ours, paper, "blue")
    fixture, second_leg = season.fixtures.between(ours, theirs)
    sheet = open_fixture_sheet(owner, fixture)
    report = reports.report_result(owner, season, *second_leg.sides(), "draw", fixture=second_leg)
    match = online.play_fixture(owner, fixture)
    for player in (owner, opponent):
        ready(player, match)
    chat.say(owner, match.pk, "Between ourselves")
    apply_edits(admin_user, "arena", {"weapons": {"rifle": {"price": 80}}})
    draft = start_draft(admin_user, "arena", "Cheaper", {"weapons": {"bazooka": {"price": 150}}})
    board = save_board(owner, "arena", "Mine", marines.rulebook.boards[0].layout)
    # A private league has no pictures for anyone.
    public = create.create_league(organiser, "Open Cup", "arena")
    keys = {
        "leagues/<pk>/picture": public.pk,
        "leagues/<pk>/recap/picture": public.pk,
        "<code>/picture": open_match(opponent, zombies, staked=False).code,
        "leagues/join/<key>": league.invitation,
        "leagues/calendar/<key>": league.feed_key,
        "leagues/<pk>": league.pk,
        "<announcement>": announcements.announce(organiser, league, "Welcome").pk,
        "<comment>": arranging.add_comment(owner, fixture, "Friday?").pk,
        "<time>": arranging.propose_time(owner, fixture, timezone.now() + timedelta(days=1)).pk,
        "<sheet>": sheet.code,
        "<act>": season.acts.first().pk,
        "<token>": make_link(organiser, paper).token,
        "<entry>/vet": reserve.pk,
        "teams/<pk>": marines.pk,
        "drafts/<pk>": draft.pk,
        "runs/<pk>": start_trial(admin_user, "arena", draft=draft).pk,
        "weapons/<slug>": "rifle",
        "<slug>": board.slug,
        "<webhook>": league.webhooks.create(url="http://127.0.0.1/hook", format="slack").pk,
        "<device>": owner.devices.create(url="http://127.0.0.1/push", name="Phone").pk,
        "<revision>": Weapon.history.filter(slug="rifle").first().pk,
    } | {
        f"<{name}>": value
        for name, value in {
            **{"code": match.code, "id": match.code, "game": "arena", "table": "weapons", "row": "rifle"},
            **{
                "fixture": fixture.pk,
                "result": result.pk,
                "report": report.pk,
                "entry": ours.pk,
                "round": fixture.round_id,
            },
            **{"username": "organiser", "what": "table", "extension": "csv"},
        }.items()
    }
    # One body that satisfies most routes, so that a refusal is for who is asking and not for what they sent.
    body = {
        **{"name": "Changed", "weapon": "cudgel", "equipment": buy(owner, marines, "cudgel").pk, "price": 10},
        **{"team": zombies.pk, "seq": 0, "action": {"type": "end"}, "answer": "offer", "text": "Hi", "muted": True},
        **{"winner": "red", "absent": "red", "reason": "Because", "amount": 5, "username": "outsider", "void": True},
        **{"blue": ours.pk, "red": theirs.pk, "order": [theirs.pk, ours.pk, paper.pk], "deadline": None},
    }
    open_match(owner, marines)
    users = {"owner": owner, "opponent": opponent, "organiser": organiser, "stranger": outsider, "admin": admin_user}
    world = SimpleNamespace(keys=keys, body=body, users=users, secret=match.secret, league=league, match=match)
    for routes in APP_ROUTES:
        # An app may make things of its own, and say which slots of an address they fill.
        if hasattr(routes, "furnish"):
            world.keys = routes.furnish(world) | world.keys
    return world


def address(route, keys):
    for slot, value in keys.items():
        route = route.replace(slot, re.sub("<.*>", str(value), slot))
    return re.sub("<[^>]*>", "1", route)


def send(client, method, url, body):
    """The response, and whether anything was written. Nothing is kept."""
    as_form = {name: value for name, value in body.items() if isinstance(value, str | int)}
    data = {} if method == "get" else {"data": body} if "/api/" in url else {"data": as_form, "format": "multipart"}
    cookies = client.cookies.copy()
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method)(url, **data)
        wrote = any(WRITE.match(query["sql"]) for query in queries)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)
    return response, wrote


def turned_away(response):
    return response.status_code in (401, 403, 404, 405) or "/login/" in response.get("Location", "")


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_every_route_lets_in_only_those_who_belong(world, api, role):
    client, faults = api(world.users.get(role)), []
    for route in ROUTES:
        if role == "admin" and route.startswith("/admin/"):
            continue
        _, readers, writers = next((rule for rule in POLICY if re.fullmatch(rule[0], route)), (None, None, None))
        assert readers is not None, f"Add {route} to POLICY in its app's tests/<app>/routes.py."
        url = address(route, world.keys)
        for method in ("get", "post", "put", "patch", "delete") if "/api/" in route else ("get", "post"):
            response, wrote = send(client, method, url, world.body)
            asked = f"{method} {route} gave {response.status_code}"
            allowed = role in (readers if method == "get" else writers)
            # A page with no form answers a POST as it would a GET.
            only_read = role in readers and "/api/" not in route
            if response.status_code >= 500:
                faults.append(asked)
            if world.secret.encode() in response.getvalue() and not (allowed and route.endswith("/resign/")):
                faults.append(f"{asked} and showed the dice secret")
            if wrote and (method == "get" or not allowed):
                faults.append(f"{asked} and wrote")
            if not (allowed or only_read or turned_away(response)):
                faults.append(f"{asked} and was not turned away")
    assert not faults, "\n".join(faults)


def test_every_route_is_open_to_someone(world, api):
    """Otherwise a wrong id in `world` would make the test above pass for no reason."""
    clients = [api(user) for user in world.users.values()]
    keyed = [route for route in ROUTES if "<" in route and not route.startswith(("/admin/", "/accounts/"))]
    methods = ("get", "post", "put", "patch", "delete")
    shut = [
        route
        for route in keyed
        if all(turned_away(send(c, m, address(route, world.keys), world.body)[0]) for m in methods for c in clients)
    ]
    assert not shut, "\n".join(shut)
