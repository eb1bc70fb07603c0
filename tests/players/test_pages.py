"""A player's page, and the links that lead to it."""

import re
from urllib.parse import urljoin

import pytest

from accounts.models import User
from leagues.services import seasons
from matches.services.seating import join, open_match, ready
from paperworlds.services.account_deletion import delete_account
from teams.services.create import create_team
from tests.support.matches import resign, start_match


def player_links(response):
    return re.findall(r'<a class="player" href="([^"]+)"', response.text)


@pytest.mark.parametrize("name", [".", "..", "a.b", "me+you@club", "Åsa", "東京", "picture.png", "Guest 0042", "7"])
def test_a_team_sheet_links_to_its_player_whatever_their_name(db, browse, api, name):
    team = create_team(User.objects.create_user(name), "Tin Hats", "arena", "marines")
    [link] = player_links(browse().get(team.get_absolute_url()))
    as_a_browser_reads_it = urljoin("http://testserver/", link).removeprefix("http://testserver")
    assert browse().get(as_a_browser_reads_it).context["player"].username == name
    assert api().get(f"/api/v1{as_a_browser_reads_it}").json()["username"] == name
    assert browse().get(f"{as_a_browser_reads_it}picture.png")["Content-Type"] == "image/png"


def test_letter_case_does_not_matter_unless_two_names_differ_by_it(owner, profile):
    assert profile("OWNER")["username"] == "owner"
    User.objects.create_user("Owner")
    assert [profile(name)["username"] for name in ("owner", "Owner")] == ["owner", "Owner"]


@pytest.mark.parametrize("name", ["nobody", "a%00b", "~", "x" * 500])
def test_an_unknown_name_is_not_found(api, browse, name):
    assert api().get(f"/api/v1/players/{name}/").json()["code"] == "no_such_player"
    assert browse().get(f"/players/{name}/").status_code == 404


def test_a_deleted_account_has_no_page_and_no_link(owner, opponent, rivals, browse, profile):
    club = rivals()
    club.beat("Bats", "Aces")
    delete_account(owner, "paper and ink")
    for name in ("owner", owner.username):
        assert browse().get(f"/players/{name}/").status_code == 404
    table = browse().get(f"/leagues/{club.league.pk}/all-time/")
    assert owner.username in table.text
    assert player_links(table) == ["/players/opponent/"]
    assert profile(opponent)["ratings"][0]["rating"] == 1516


def test_the_page_shows_no_email_address(owner, browse, profile):
    User.objects.filter(pk=owner.pk).update(email="owner@example.com")
    assert "example.com" not in browse().get("/players/owner/").text + str(profile(owner))


def test_teams_come_with_their_record_and_league(owner, marines, rivals, profile):
    club = rivals()
    club.beat("Aces", "Bats")
    club.draw("Bats", "Aces")
    club.correct(club.beat("Bats", "Aces"), void=True)
    teams = [(t["name"], t["wins"], t["draws"], t["losses"], t["league"]) for t in profile(owner)["teams"]]
    assert teams == [("Aces", 1, 1, 0, {"id": club.league.pk, "name": "Tuesday Club"}), ("Tin Hats", 0, 0, 0, None)]


def test_your_record_against_them_is_from_your_side(owner, opponent, outsider, marines, zombies, rivals, profile):
    club = rivals()
    club.beat("Aces", "Bats")
    club.draw("Bats", "Aces")
    resign(start_match(zombies, marines), opponent)
    friendly = start_match(marines, zombies, staked=False)
    resign(friendly, owner)
    ours, theirs = profile(opponent, owner)["head_to_head"], profile(owner, opponent)["head_to_head"]
    assert [ours[key] for key in ("wins", "draws", "losses")] == [2, 1, 0]
    assert [theirs[key] for key in ("wins", "draws", "losses")] == [0, 1, 2]
    assert ours["friendlies"] == {"wins": 0, "draws": 0, "losses": 1}
    assert [game["mark"] for game in ours["recent"]] == ["L", "W", "D", "W"]
    assert (ours["recent"][0]["match"], ours["recent"][0]["own_team"]) == (friendly.code, "Tin Hats")
    assert profile(owner, outsider)["head_to_head"]["recent"] == []
    assert profile(owner)["head_to_head"] is None and profile(owner, owner)["head_to_head"] is None


def test_a_title_is_on_the_page_and_the_team_sheet_and_follows_a_correction(owner, opponent, rivals, profile, browse):
    club = rivals()
    result = club.beat("Aces", "Bats")
    aces, bats = (club[name].team.get_absolute_url() for name in ("Aces", "Bats"))
    assert profile(owner)["honours"] == []
    seasons.end_stage(club.organiser, club.season)
    assert [(title["name"], title["season"]) for title in profile(owner)["honours"]] == [("Aces", 1)]
    assert "Champion" in browse().get(aces).text and "Champion" not in browse().get(bats).text
    assert browse().get(f"/api/v1{aces}honours/").json()["count"] == 1
    assert "Champion</strong> with" in browse().get("/players/owner/").text
    club.correct(result, winner="red")
    assert (len(profile(owner)["honours"]), len(profile(opponent)["honours"])) == (0, 1)
    assert "Champion" in browse().get(bats).text and "Champion" not in browse().get(aces).text


def test_names_link_from_the_lobby_the_seats_the_board_and_the_table(owner, opponent, marines, zombies, rivals, browse):
    reader, match = browse(opponent), open_match(owner, marines)
    assert "/players/owner/" in player_links(reader.get("/play/"))
    assert "/players/owner/" in player_links(reader.get(f"/play/{match.code}/"))
    join(opponent, match, zombies)
    ready(owner, match)
    ready(opponent, match)
    assert "/players/owner/" in player_links(reader.get(match.get_absolute_url()))
    assert "/players/owner/" in player_links(reader.get(rivals().league.get_absolute_url()))
