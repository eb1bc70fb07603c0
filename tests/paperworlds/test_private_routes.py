"""Every route, by every method, as someone outside a private league. None may show its name, reasons or games."""

from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile, is_zipfile

import pytest
from django.urls import resolve

from games.tables.editing import apply_edits
from leagues.services import create, entries, money, points, withdrawals
from tests.leagues.club import Club
from tests.paperworlds.test_every_route import ROUTES, address, send
from tests.support.matches import resign, start_match


@pytest.fixture
def world(owner, admin_user, zombies, monkeypatch):
    """A league that turned private after its games were played, and after a team had left it and played elsewhere."""
    monkeypatch.setattr("matches.clocks.site_is_up", lambda: True)
    apply_edits(admin_user, "arena", {"weapons": {"rifle": {"name": "Pinned Blunderbuss"}}})
    club = Club(owner, pin_tables=True)
    apply_edits(admin_user, "arena", {"weapons": {"rifle": {"name": "Rifle"}}})
    stayer, leaver = club.join("Stayers"), club.join("Leavers")
    club.join("Secret Rivals")
    paper = entries.add_team(owner, club.season, "Secret Paper")
    result = club.beat("Leavers", "Secret Paper")
    club.beat("Secret Paper", "Stayers")
    finished = club.win_online("Leavers", "Secret Rivals")
    for entry in (stayer, leaver, paper):
        money.adjust_money(owner, entry, -5, "Loaded dice")
    money.adjust_money(owner, stayer, 5, "Brought cake")
    club.take_back()
    points.adjust_points(owner, stayer, -1, "Came late")
    withdrawals.withdraw(leaver.team.owner, leaver)
    leaver.team.refresh_from_db()
    resign(start_match(leaver.team, zombies), leaver.team.owner)
    club.correct(result, "Wrong way round", winner="red")
    live = club.begin_online("Stayers", "Secret Rivals")
    create.configure(owner, club.league, public=False)

    teams, codes = [stayer.team_id, leaver.team_id, paper.team_id, zombies.pk], [finished.code, live.code]
    keys = {"leagues/<pk>": club.league.pk, "<entry>": stayer.pk, "<result>": result.pk, "<fixture>": live.fixture.pk}
    keys |= {"<game>": "arena", "<what>": "table"}
    choices = [
        {"teams/<pk>": team, "<code>": code, "<id>": code, "<extension>": extension} | keys
        for team in teams
        for code in codes
        for extension in ("csv", "xlsx")
    ]
    # The admin is shut to all but staff, and the schema is slow and reads no data.
    routes = [route for route in ROUTES if not route.startswith(("/admin/", "/api/v1/schema/"))]
    urls = {address(route, choice) for route in routes for choice in choices}
    queries = [*(f"team={pk}" for pk in teams), *(f"match={code}" for code in codes), f"circuit={live.circuit_id}"]
    pages = ("/games/arena/rules/", "/games/arena/print/", "/api/v1/matches/", "/play/new/")
    asked = {f"{page}?{query}" for page in pages for query in queries}
    secrets = [
        *("Tuesday Club", club.league.get_absolute_url(), "Pinned Blunderbuss", "Secret Rivals", "Secret Paper"),
        *("Loaded dice", "Brought cake", "Came late", "Wrong way round", *codes),
    ]
    body = {"team": paper.team_id, "name": "Secret", "weapon": "rifle", "price": 90, "text": "Hi", "muted": True}
    return SimpleNamespace(urls=sorted(urls), asked=sorted(asked), secrets=secrets, body=body)


def methods_of(url):
    view = resolve(url.partition("?")[0]).func
    if hasattr(view, "actions"):
        return sorted(view.actions.keys() - {"head"})
    if hasattr(view, "cls"):
        return [method for method in ("get", "post", "put", "patch", "delete") if hasattr(view.cls, method)]
    return ["get"] if "?" in url else ["get", "post"]


def text_of(response):
    content = BytesIO(response.getvalue())
    if is_zipfile(content):
        with ZipFile(content) as workbook:
            content = BytesIO(b"".join(workbook.read(name) for name in workbook.namelist()))
    return content.getvalue().decode(errors="replace") + str(dict(response.headers))


def secrets_shown(world, client, method, url):
    response, _ = send(client, method, url, world.body)
    assert response.status_code < 500, f"{method} {url}"
    text = text_of(response)
    # A page may repeat its own address, as in the way back from signing in.
    return {secret for secret in world.secrets if secret in text and secret not in url}


@pytest.mark.parametrize("role", ["nobody", "stranger"])
def test_no_route_shows_a_private_league_to_someone_outside_it(world, api, opponent, role):
    """The stranger has played a team that left the league, so one of its corrections reached their ledger."""
    client = api(opponent if role == "stranger" else None)
    leaks = []
    for url in (*world.urls, *world.asked):
        for method in methods_of(url):
            if shown := secrets_shown(world, client, method, url):
                leaks.append(f"{method} {url} showed {sorted(shown)}")
    assert not leaks, "\n".join(leaks)


def test_its_organiser_finds_every_secret_on_those_routes(world, api, owner):
    """Otherwise a misspelt secret or a wrong id would make the test above pass for no reason."""
    client, unseen = api(owner), set(world.secrets)
    for url in reversed(world.urls):
        if unseen:
            unseen -= secrets_shown(world, client, "get", url)
    assert not unseen
