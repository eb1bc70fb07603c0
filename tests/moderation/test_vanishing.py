"""Whatever the owner takes down is gone from every route, and no route breaks for the want of it."""

import re
from types import SimpleNamespace

import msgspec
import pytest

from games.services import save_board
from leagues.services import announcements, arranging, create, entries, online, results, seasons
from leagues.services.corrections import correct
from matches.queries.setup_cache import cached_setup
from matches.services import chat
from matches.services.seating import open_match, ready
from teams.services.corrections import Amendment
from teams.services.identity import set_identity
from tests.paperworlds.test_every_route import ROUTES, address
from tests.support.matches import act, resign, seen_by_mover

# Every route under these is tried, so a new one is covered as soon as it exists.
SHOWING_USERS_WORK = r"(/api/v1)?/(leagues|teams|matches|players|play|games/<game>/boards|account/todo)/|/$"
PRIVATE_OR_DRAWN = r"/desk/|/files/.*/|/acts/|/webhooks/|picture\.png"


@pytest.fixture
def scene(owner, opponent, django_user_model, marines):
    """The opponent has made everything that has "Zz" in it, and played the owner in a public league."""
    organiser = django_user_model.objects.create_user("organiser")
    board = save_board(opponent, "arena", "Zzboard", marines.rulebook.boards[0].layout)
    board.slug, board.public = "drawn-1", True
    board.save()
    league = create.create_league(
        organiser, "Zzleague", "arena", format="double_round_robin", options={"map": board.slug}
    )
    season = league.season
    ours, theirs = entries.enter(owner, season, name="Tidy"), entries.enter(opponent, season, name="Zzteam")
    paper = entries.add_team(organiser, season, "Zzpaper")
    set_identity(opponent, theirs.team, motto="Zzteam for ever", counter_names={"1": "Zzteamster", "2": "Zzteamer"})
    seasons.start_season(organiser, season)
    result = results.record_paper_result(organiser, season, ours, paper, "blue")
    corrected = results.record_paper_result(organiser, season, theirs, paper, "blue")
    correct(organiser, season, corrected, Amendment(winner="red"), reason="Misread")
    first, second = season.fixtures.between(ours, theirs)
    match = online.play_fixture(owner, first)
    for player in (owner, opponent):
        ready(player, match)
    for _ in range(4):
        act(match, msgspec.to_builtins(seen_by_mover(match)["legal_actions"][0]))
    things = {
        "league": league,
        "team": theirs.team,
        "board": board,
        "chat": chat.say(opponent, match.pk, "Zzchat"),
        "comment": arranging.add_comment(opponent, second, "Zzcomment"),
        "announcement": announcements.announce(organiser, league, "Zzannouncement"),
    }
    resign(match, opponent)
    open_match(owner, marines, options={"map": board.slug})
    keys = {
        "leagues/join/<key>": league.invitation,
        "leagues/calendar/<key>": league.feed_key,
        "leagues/<pk>": league.pk,
        "<slug>": board.slug,
        **{"<code>": match.code, "<id>": match.code, "<game>": "arena", "<fixture>": second.pk, "<result>": result.pk},
        **{"<entry>": theirs.pk, "<what>": "results", "<extension>": "csv"},
    }
    each_side = [{"teams/<pk>": entry.team_id, "<username>": entry.team.owner} for entry in (ours, theirs)]
    routes = [each for each in ROUTES if re.match(SHOWING_USERS_WORK, each) and not re.search(PRIVATE_OR_DRAWN, each)]
    urls = {address(route, keys | side) for route in routes for side in each_side}
    urls |= {"/leagues/?q=zz", f"/teams/{paper.team_id}/"}
    return SimpleNamespace(things=things, urls=sorted(urls), match=match, organiser=organiser)


def showing(word, client, urls):
    """The client raises whatever would be a server error."""
    return [url for url in urls if word.encode() in client.get(url).getvalue()]


def test_teams_boards_and_messages_vanish_even_for_those_who_played_with_them(
    scene, do, report, browse, owner, django_capture_on_commit_callbacks
):
    client, kinds = browse(owner), ("chat", "comment", "announcement", "board", "team")
    report(owner, "player", "opponent")

    def seen_after(act, urls):
        with django_capture_on_commit_callbacks(execute=True):
            for kind in kinds if act else []:
                do(act, kind, scene.things[kind])
        pages = {url: client.get(url).getvalue() for url in urls}
        return {(kind, url) for kind in kinds for url in urls if f"Zz{kind}".encode() in pages[url]}

    before = seen_after(None, scene.urls)
    assert {kind for kind, _ in before} == set(kinds)
    urls = {url for _, url in before}
    assert seen_after("hide", urls) == set()
    assert {kind for kind, _ in seen_after("show", urls)} == set(kinds)
    assert seen_after("delete", urls) == set()


def test_a_league_vanishes_for_outsiders_when_hidden_and_for_all_when_deleted(scene, do, browse, outsider, owner):
    stranger, player, league = browse(outsider), browse(owner), scene.things["league"]
    seen = showing("Zzleague", stranger, scene.urls)
    assert {"/leagues/", "/leagues/?q=zz", "/api/v1/leagues/", scene.match.get_absolute_url()} <= set(seen)
    do("hide", "league", league)
    assert showing("Zzleague", stranger, seen) == []
    assert stranger.get(f"{league.get_absolute_url()}picture.png").status_code == 404
    assert player.get(league.get_absolute_url()).status_code == 200
    do("delete", "league", league)
    assert showing("Zzleague", player, scene.urls) == []


def test_a_deleted_league_takes_its_paper_teams_out_of_the_ledgers(scene, do, browse, owner):
    client = browse(owner)
    ledger = f"/api/v1/teams/{owner.teams.get(name='Tidy').pk}/ledger/"
    before = client.get(ledger).json()["results"]
    do("delete", "league", scene.things["league"])
    after = client.get(ledger).json()["results"]
    assert "Zzpaper" in str(before)
    assert "Zzpaper" not in str(after)
    assert [row["balance"] for row in after] == [row["balance"] for row in before]


def test_clearing_a_team_takes_its_counters_names_out_of_a_match_already_played(
    scene, do, api, django_capture_on_commit_callbacks
):
    routes = [f"/api/v1/matches/{scene.match.code}/{end}" for end in ("", "record/", "frames/")]
    assert showing("Zzteamster", api(), routes) == routes
    state = cached_setup(scene.match.code).game.load(scene.match.state)
    with django_capture_on_commit_callbacks(execute=True):
        do("clear", "team", scene.things["team"])
    assert showing("Zzteamster", api(), routes) == []
    assert cached_setup(scene.match.code).game.load(scene.match.state) == state
    identity = api().get(f"/api/v1/teams/{scene.things['team'].pk}/identity/").json()
    assert (identity["motto"], identity["counter_names"]) == ("", {})
