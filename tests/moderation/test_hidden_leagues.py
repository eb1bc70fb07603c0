"""A league that is hidden, handed over or deleted in the middle of its season."""

import pytest

from leagues.jobs import follow_matches
from leagues.services.webhooks import add_webhook
from matches.access import find_match
from teams.models import Team
from tests.leagues.club import Club
from tests.support.delivering import deliver, receivers_fixture  # noqa: F401
from tests.support.matches import resign


@pytest.fixture
def club(owner, monkeypatch):
    """North and South are playing their fixture, and West waits."""
    monkeypatch.setattr("matches.clocks.site_is_up", lambda: True)
    club = Club(owner, format="round_robin")
    for name in ("West", "North", "South"):
        club.join(name)
    club.start()
    club.match = club.begin_online("North", "South")
    return club


@pytest.mark.parametrize(("act", "kind"), [("hide", "league"), ("reassign", "league"), ("hide", "team")])
def test_its_live_match_is_finished_and_counts_and_the_season_goes_on(club, do, outsider, act, kind):
    fixture, north, later = club.fixture("North", "South"), club["North"], club.fixture("North", "West")
    do(act, kind, club.league if kind == "league" else north.team, username="outsider")
    resign(club.match, club.player("South"))
    follow_matches()
    fixture.refresh_from_db()
    assert fixture.result.winner == ("blue" if fixture.blue == north else "red")
    north.team.refresh_from_db()
    assert club.begin_online(north.team.name, "West").status == "live"
    later.refresh_from_db()
    assert later.match


@pytest.mark.parametrize("kind", ["league", "team"])
def test_deleting_calls_off_its_live_match_and_moves_no_money(club, do, browse, kind):
    south, money = club.player("South"), dict(Team.objects.values_list("pk", "money"))
    do("delete", kind, club.league if kind == "league" else club["North"].team)
    follow_matches()
    assert find_match(club.match.code, south).status == "cancelled"
    assert dict(Team.objects.filter(at_stake=False).values_list("pk", "money")) == money
    assert browse(south).get(club.match.get_absolute_url(), follow=True).status_code == 200


def test_its_webhooks_are_silent_while_it_is_hidden_and_do_not_catch_up(owner, do, receivers):
    club, slack = Club(owner, "ABCD", format="round_robin", start=True), receivers.slack()
    add_webhook(owner, club.league, slack.url, "slack", "http://club.example")
    club.beat("A", "B")
    do("hide", "league", club.league)
    club.beat("A", "C")
    deliver()
    assert slack.messages == []
    do("show", "league", club.league)
    club.beat("A", "D")
    deliver()
    assert [line for message in slack.messages for line in message.split("\n") if " beat " in line] == ["• A beat D"]


def test_its_links_have_no_preview_even_for_a_member_or_from_the_cache(club, do, browse):
    league = club.league.get_absolute_url()
    pages = [league, f"/leagues/join/{club.league.invitation}/", club.match.get_absolute_url()]
    marks = {f"{page}picture.png": browse().get(f"{page}picture.png")["ETag"] for page in (league, pages[-1])}
    assert all("og:title" in browse().get(page).text for page in pages)
    do("hide", "league", club.league)
    for reader in (browse(), browse(club.player("North"))):
        assert [page for page in pages if "og:title" in reader.get(page).text] == []
        assert {reader.get(url, headers={"If-None-Match": mark}).status_code for url, mark in marks.items()} == {404}
