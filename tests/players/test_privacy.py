"""Whatever happens in a private league, an outsider is shown exactly what they were shown before."""

import re

import pytest

from leagues.services import create, entries, seasons
from tests.support.matches import resign, start_match


@pytest.fixture
def public_life(owner, opponent, marines, zombies):
    resign(start_match(marines, zombies), opponent)


def play_a_season(club, owner, opponent, marines, public=False):
    """The owner enters a team that was already known and the opponent a new one. It yields after each step."""
    club = club("P", public=public, fresh_teams_only=False)
    key = club.league.invitation
    entries.enter(owner, club.season, team=marines, invitation=key)
    club.join("Secret Rivals", opponent, invitation=key)
    yield club
    club.beat("Tin Hats", "P", blue_kills=4)
    club.win_online("Tin Hats", "Secret Rivals")
    yield club
    seasons.end_stage(club.organiser, club.season)
    yield club
    seasons.open_next_season(club.organiser, club.league)
    yield club


def everything(client, marines):
    players = [f"{api}/players/{name}/" for api in ("", "/api/v1") for name in ("owner", "opponent", "organiser")]
    pictures = ["/players/owner/picture.png", "/players/opponent/picture.png", f"/teams/{marines.pk}/picture.png"]
    shown = {url: client.get(url).content for url in (*players, *pictures, f"/api/v1/teams/{marines.pk}/honours/")}
    sheet = client.get(marines.get_absolute_url()).content
    shown["sheet"] = b"".join(re.findall(rb'<meta property="og:.*|Champion', sheet))
    return {url: re.sub(rb'<input type="hidden"[^>]*>', b"", content) for url, content in shown.items()}


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_private_season_changes_nothing_for_an_outsider(
    public_life, club, owner, opponent, outsider, marines, browse, signed_in
):
    client = browse(outsider if signed_in else None)
    before = everything(client, marines)
    for league in play_a_season(club, owner, opponent, marines):
        assert everything(client, marines) == before
        for route in ("all-time/", "recap/"):
            for api in ("", "/api/v1"):
                assert client.get(f"{api}/leagues/{league.league.pk}/{route}").status_code == 404
    # Otherwise the comparison might be of things that never change.
    create.configure(league.organiser, league.league, public=True)
    after = everything(client, marines)
    assert {url for url in before if before[url] == after[url]} == {"/players/organiser/", "/api/v1/players/organiser/"}


def test_a_member_sees_its_titles_teams_games_and_its_own_rating(public_life, club, owner, opponent, marines, profile):
    *_, league = play_a_season(club, owner, opponent, marines)
    seen = profile(owner, opponent)
    assert [title["league"]["name"] for title in seen["honours"]] == ["Tuesday Club"]
    assert seen["head_to_head"]["losses"] == 2
    assert [(each["league"]["id"], each["rating"]) for each in seen["league_ratings"]] == [(league.league.pk, 1531)]
    assert seen["ratings"] == profile(owner)["ratings"]
    assert "Secret Rivals" in [team["name"] for team in profile(opponent, owner)["teams"]]


def test_a_team_founded_in_private_appears_once_it_plays_outside(owner, opponent, zombies, rivals, profile):
    club = rivals(public=False)
    aces = club["Aces"].team
    club.beat("Aces", "Bats")
    assert profile(owner)["teams"] == []
    resign(start_match(aces, zombies, staked=False), opponent)
    assert [(team["name"], team["wins"], team["league"]) for team in profile(owner)["teams"]] == [("Aces", 0, None)]
