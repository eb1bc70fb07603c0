"""Every league route, as an organiser, an entrant, a stranger and nobody."""

import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from leagues import urls
from leagues.api import urls as api_urls
from leagues.services import announcements, arranging, reports

ALL, USERS = {"organiser", "entrant", "stranger", "anonymous"}, {"organiser", "entrant", "stranger"}
MEMBERS, ORGANISER = {"organiser", "entrant"}, {"organiser"}
GAME = {"blue": "{mine}", "red": "{rival}", "winner": "blue"}
READ = "seasons log entries rounds fixtures results reports standings cross-table ratings money bracket holdups"
API = [
    *(("get", route, None, ALL) for route in ["", *(f"{name}/" for name in READ.split())]),
    ("get", "export/table.csv", None, ALL),
    ("post", "results/import/", None, ORGANISER),
    ("post", "teams/import/", None, ORGANISER),
    ("post", "season/import/", None, ORGANISER),
    ("patch", "", {"purse": 5}, ORGANISER),
    ("post", "organisers/", {"username": "outsider"}, ORGANISER),
    ("delete", "organisers/{username}/", None, ORGANISER),
    ("post", "renew-links/", None, ORGANISER),
    ("post", "seasons/", None, ORGANISER),
    ("post", "start/", None, ORGANISER),
    ("post", "end/", None, ORGANISER),
    ("post", "entries/", {"name": "New"}, USERS),
    ("post", "kept-teams/", {"name": "New"}, ORGANISER),
    ("post", "seeding/", None, ORGANISER),
    ("post", "entries/{reserve}/approve/", None, ORGANISER),
    ("post", "entries/{mine}/withdraw/", None, MEMBERS),
    ("post", "entries/{mine}/withdraw/", {"annul": True}, ORGANISER),
    ("post", "entries/{rival}/withdraw/", None, ORGANISER),
    ("post", "entries/{mine}/replace/", {"name": "New"}, ORGANISER),
    ("post", "entries/{mine}/money/", {"amount": 5, "reason": "Why not"}, ORGANISER),
    ("post", "entries/{mine}/points/", {"points": 5, "reason": "Why not"}, ORGANISER),
    ("post", "entries/{mine}/reinstate/", None, ORGANISER),
    ("get", "acts/", None, ORGANISER),
    ("post", "acts/{act}/take-back/", None, ORGANISER),
    ("get", "pairings/", None, ORGANISER),
    ("put", "pairings/", {"pairings": []}, ORGANISER),
    ("post", "pairings/publish/", None, ORGANISER),
    ("post", "rounds/{round}/deadline/", {"deadline": None}, ORGANISER),
    ("post", "fixtures/{fixture}/play/", None, MEMBERS),
    ("post", "fixtures/{others}/play/", None, ORGANISER),
    ("post", "fixtures/{fixture}/forfeit/", {"absent": "red"}, ORGANISER),
    ("post", "fixtures/{fixture}/call-off/", None, ORGANISER),
    ("post", "challenges/", GAME, MEMBERS),
    ("post", "results/", GAME, ORGANISER),
    ("post", "results/{result}/correction/", {"void": True}, ORGANISER),
    ("post", "results/{result}/correction/", {"void": True, "preview": True}, ORGANISER),
    ("post", "reports/", GAME, {"entrant"}),
    ("post", "reports/{report}/confirm/", None, MEMBERS),
    ("post", "reports/{report}/reject/", None, MEMBERS),
    ("post", "reports/{report}/dispute/", {"reason": "No"}, {"entrant"}),
    ("post", "reports/{report}/accept-dispute/", None, ORGANISER),
    ("post", "rounds/{round}/board/", {"board": None}, ORGANISER),
    *(("get", f"fixtures/{{fixture}}/{part}/", None, MEMBERS) for part in ("comments", "times")),
    *(("get", f"fixtures/{{others}}/{part}/", None, ORGANISER) for part in ("comments", "times")),
    ("post", "fixtures/{fixture}/comments/", {"text": "Hello"}, MEMBERS),
    ("delete", "fixtures/{fixture}/comments/{comment}/", None, ORGANISER),
    ("post", "fixtures/{fixture}/times/{time}/accept/", None, {"entrant"}),
    ("delete", "fixtures/{fixture}/times/{time}/", None, {"entrant"}),
    ("post", "fixtures/{fixture}/nudge/", None, ORGANISER),
    ("post", "nudge/", None, ORGANISER),
    ("get", "announcements/", None, ALL),
    ("post", "announcements/", {"text": "Hello"}, ORGANISER),
    ("patch", "announcements/{announcement}/", {"pinned": False}, ORGANISER),
    ("post", "announcements/{announcement}/read/", None, USERS),
    ("get", "money-presets/", None, ALL),
    ("get", "fixtures/{fixture}/loan/", None, ALL),
    ("get", "webhooks/", None, ORGANISER),
    ("get", "webhooks/{webhook}/", None, ORGANISER),
    ("post", "webhooks/{webhook}/test/", None, ORGANISER),
    ("get", "crest/", None, ALL),
    ("patch", "crest/", {"shape": "tower"}, ORGANISER),
    ("post", "archive/", {"end_season": True}, ORGANISER),
]
READ_PAGES = "fixtures bracket results log about cross-table money ratings enter announcements"
DESK = ["desk/", "desk/deadlines/", "desk/settings/", "desk/organisers/", "desk/teams/", "desk/teams/{mine}/"]
PAGES = [
    *(("get", route, None, ALL) for route in ("files/", "files/table.csv")),
    *(("get", route, None, ORGANISER) for route in ("files/results/", "files/teams/", "files/season/")),
    *(("get", route, None, ALL) for route in ["", *(f"{name}/" for name in READ_PAGES.split())]),
    *(("get", route, None, ORGANISER) for route in [*DESK, "results/{result}/", "fixtures/{others}/"]),
    ("get", "fixtures/{fixture}/", None, MEMBERS),
    ("get", "results/new/", None, MEMBERS),
    ("post", "leave/", {}, {"entrant"}),
    ("post", "challenge/", {"rival": "{rival}"}, {"entrant"}),
    ("post", "fixtures/{fixture}/play/", {}, MEMBERS),
    ("post", "fixtures/{fixture}/", {"winner": "blue"}, MEMBERS),
    ("post", "fixtures/{fixture}/", {"do": "forfeit", "forfeit-absent": "red"}, ORGANISER),
    ("post", "fixtures/{fixture}/", {"do": "call_off"}, ORGANISER),
    ("post", "results/{result}/", {"winner": "void"}, ORGANISER),
    ("post", "reports/{report}/", {"do": "confirm"}, MEMBERS),
    ("post", "desk/pairings/", {"do": "publish"}, ORGANISER),
    ("get", "desk/acts/{act}/", None, ORGANISER),
    ("post", "desk/", {"do": "end"}, ORGANISER),
    ("post", "desk/deadlines/", {"round": "{round}"}, ORGANISER),
    ("post", "desk/organisers/", {"do": "add", "username": "outsider"}, ORGANISER),
    ("post", "desk/teams/{mine}/", {"do": "withdraw", "withdraw-games": "annul"}, ORGANISER),
    ("post", "desk/teams/{reserve}/vet/", {"do": "decline"}, ORGANISER),
    ("get", "reports/{report}/dispute/", None, {"entrant"}),
    ("post", "fixtures/{fixture}/", {"do": "accept_time", "time": "{time}"}, {"entrant"}),
    ("post", "fixtures/{fixture}/", {"do": "delete_comment", "comment": "{comment}"}, ORGANISER),
    ("post", "announcements/", {"do": "announce", "text": "Hello"}, ORGANISER),
    ("post", "announcements/{announcement}/read/", {}, USERS),
    ("post", "desk/nudge/", {"fixture": "{fixture}"}, ORGANISER),
    ("get", "desk/webhooks/", None, ORGANISER),
    ("post", "desk/webhooks/{webhook}/", {"do": "remove"}, ORGANISER),
    *((method, f"desk/{part}/", None, ORGANISER) for method in ("get", "post") for part in ("crest", "archive")),
]


@pytest.fixture
def world(club, api, owner, opponent, outsider):
    league = club(format="round_robin")
    league.join("A", opponent)
    for name in "BCD":
        league.join(name)
    league.start()
    league.league.organisers.add(User.objects.create_user("deputy"))
    rival, game = league.player("B"), league.fixture("A", "B")
    league.ids = {
        "comment": arranging.add_comment(rival, game, "Friday?").pk,
        "time": arranging.propose_time(rival, game, timezone.now() + timedelta(days=1)).pk,
        "announcement": announcements.announce(owner, league.league, "Welcome").pk,
        "webhook": league.league.webhooks.create(url="http://127.0.0.1/hook", format="slack").pk,
        "username": "deputy",
        "mine": league["A"].pk,
        "rival": league["B"].pk,
        "reserve": league.join("E").pk,
        "round": league.season.rounds.first().pk,
        "fixture": league.fixture("A", "B").pk,
        "others": league.fixture("B", "C").pk,
        "result": league.beat("A", "D").pk,
        "report": reports.report_result(league.player("C"), league.season, league["C"], league["A"], "blue").pk,
        "act": league.last_act().pk,
    }
    league.clients = {"organiser": api(owner), "entrant": api(opponent), "stranger": api(outsider), "anonymous": api()}
    return league


def let_in(world, role, prefix, method, route, body, league=None):
    """Whether the request got past the door. One that did not must have changed nothing."""
    address = f"{prefix}/leagues/{(league or world.league).pk}/{route.format(**world.ids)}"
    body = body and {key: value.format(**world.ids) if isinstance(value, str) else value for key, value in body.items()}
    with transaction.atomic():
        revision = world.season.revision
        response = getattr(world.clients[role], method)(address, body, format="json" if prefix else "multipart")
        shut_out = response.status_code in (401, 403, 404) or "/accounts/" in response.get("Location", "")
        assert response.status_code < 500
        assert not shut_out or world.season.revision == revision
        transaction.set_rollback(True)
    return not shut_out


BOTH = pytest.mark.parametrize(("prefix", "routes"), [("/api/v1", API), ("", PAGES)], ids=["api", "pages"])


@BOTH
def test_each_route_lets_in_exactly_those_it_is_for(world, prefix, routes):
    for *request, allowed in routes:
        assert {role for role in ALL if let_in(world, role, prefix, *request)} == allowed, request


@BOTH
def test_a_private_league_is_hidden_from_strangers_on_every_route(world, prefix, routes):
    world.league.public = False
    world.league.save()
    for *request, _ in routes:
        assert not any(let_in(world, role, prefix, *request) for role in ("stranger", "anonymous")), request
    for role, client in world.clients.items():
        assert ("Tuesday Club" in client.get(f"{prefix}/leagues/").text) == (role in MEMBERS)
        assert let_in(world, role, prefix, "get", "", None) == (role in MEMBERS)


@BOTH
def test_organising_one_league_gives_no_hold_on_anothers_games(world, club, outsider, prefix, routes):
    theirs = club().league
    theirs.organisers.set([outsider])
    for method, route, body, _ in routes:
        if "{" in route or body == GAME:
            assert not let_in(world, "stranger", prefix, method, route, body, theirs), route


@pytest.mark.parametrize(("patterns", "routes"), [(api_urls.league, API), (urls.league, PAGES)], ids=["api", "pages"])
def test_no_route_is_left_out(patterns, routes):
    tried = [re.sub(r"{\w+}", "1", route) for _, route, *_ in routes]
    assert [str(pattern.pattern) for pattern in patterns if not any(map(pattern.resolve, tried))] == []


def test_the_invitation_opens_a_private_league_until_it_is_renewed(club, api, owner, opponent, outsider):
    league = club(public=False).league
    key = api(owner).get(f"/api/v1/leagues/{league.pk}/").data["invitation"]
    api(opponent).post(f"/leagues/join/{key}/", {"name": "Guests", "roster": "zombies"}, format="multipart")
    assert api(opponent).get(f"/api/v1/leagues/{league.pk}/").data["invitation"] is None
    renewed = api(owner).post(f"/api/v1/leagues/{league.pk}/renew-links/").data["invitation"]
    assert api(outsider).get(f"/leagues/join/{key}/").status_code == 404
    assert api().get(f"/leagues/calendar/{league.feed_key}.ics").status_code == 404
    enter = f"/api/v1/leagues/{league.pk}/entries/?invitation="
    assert [api(outsider).post(enter + each, {"name": "Late"}).status_code for each in (key, renewed)] == [404, 201]
