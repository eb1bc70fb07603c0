import pytest

from accounts.models import User
from core import addresses
from events.models import ClaimLink
from events.services import claims
from leagues.services import entries, next_season, online, seasons, withdrawals
from matches.services.seating import ready
from teams.access import may_manage
from tests.leagues.club import refused


def link_of(club, name):
    return claims.make_link(club.organiser, club[name])


def test_the_player_gets_the_same_team_with_its_money_gear_record_and_fixtures(club, api, opponent):
    club = club("ABC", format="round_robin", start=True, public=False)
    club.buy("A", "rifle")
    club.beat("A", "B")
    entry, to_play = club["A"], club.to_play()
    before = api(club.organiser).get(f"/api/v1/teams/{entry.team_id}/").json()
    league = f"/api/v1/leagues/{club.league.pk}/"
    token = api(club.organiser).post(f"{league}entries/{entry.pk}/claim-link/").json()["token"]
    assert api(opponent).get(league).status_code == 404

    assert api(opponent).post(f"/api/v1/claims/{token}/").json() == before | {"owner": "opponent"}
    assert (before["wins"], [item["weapon"] for item in before["equipment"]]) == (1, ["rifle"])
    assert (club["A"].pk, club.to_play()) == (entry.pk, to_play)
    assert api(opponent).get(league).status_code == 200
    assert not may_manage(club.organiser, club["A"].team)


def test_a_link_works_once(club, browse, opponent, outsider):
    club = club("A", public=False)
    link = link_of(club, "A")
    for _ in range(2):
        assert browse(opponent).post(link.get_absolute_url()).url == club["A"].team.get_absolute_url()
    second = browse(outsider).post(link.get_absolute_url())
    assert second.status_code == 409
    assert "Tuesday Club" not in second.text
    with refused("already_claimed"):
        claims.claim(outsider, link.token)
    assert club.player("A") == opponent


def test_a_link_previewer_uses_nothing_up_and_makes_no_guest(evening, browse):
    club = evening()
    entries.add_team(club.organiser, club.season, "Otters")
    link = link_of(club, "Otters")
    for method in ("get", "head"):
        response = getattr(browse(), method)(link.get_absolute_url())
        assert (response.status_code, "no-store" in response["Cache-Control"]) == (200, True)
    assert browse().get(f"/api/v1/claims/{link.token}/").json()["team"]["name"] == "Otters"
    assert (club.player("Otters"), User.objects.count()) == (None, 1)


def test_a_link_stays_the_same_until_it_is_revoked(club, api, opponent):
    club = club("A")
    route = f"/api/v1/leagues/{club.league.pk}/entries/{club['A'].pk}/claim-link/"
    first = link_of(club, "A").token
    assert api(club.organiser).post(route).json()["token"] == first
    assert api(club.organiser).delete(route).status_code == 204
    assert link_of(club, "A").token != first
    assert api(opponent).post(f"/api/v1/claims/{first}/").status_code == 404


def test_revoking_too_late_says_so(club, opponent):
    club = club("A")
    claims.claim(opponent, link_of(club, "A").token)
    with refused("already_claimed"):
        claims.revoke_link(club.organiser, club["A"])


def test_only_a_paper_team_has_a_link(club):
    club = club()
    club.join("P")
    entries.add_team(club.organiser, club.season, "Robot", computer="easy")
    for name in ("P", "Robot"):
        with refused("not_on_paper"):
            link_of(club, name)


def test_a_player_with_a_team_there_is_refused_and_the_link_stays_good(club, opponent, outsider, browse):
    club = club("A")
    club.join("Mine", opponent)
    link = link_of(club, "A")
    assert "You already have Mine" in browse(opponent).get(link.get_absolute_url()).text
    with refused("already_entered"):
        claims.claim(opponent, link.token)
    assert claims.claim(outsider, link.token).owner == outsider


def test_a_league_asks_a_guest_to_sign_up_and_an_event_does_not(club, evening, browse):
    league, event = club("A"), evening()
    entries.add_team(event.organiser, event.season, "A")
    phone = browse()
    assert phone.post(link_of(event, "A").get_absolute_url()).url == event.page
    guest, link = event.player("A"), link_of(league, "A")
    assert guest.is_guest
    assert "Sign up" in phone.post(link.get_absolute_url()).text
    with refused("guest"):
        claims.claim(guest, link.token)
    phone.post("/accounts/signup/", {"username": "otter", "password1": "paper and ink"})
    phone.post(link.get_absolute_url())
    assert league.player("A").username == event.player("A").username == "otter"


@pytest.mark.parametrize("fate", ["withdrawn", "replaced", "removed"])
def test_the_link_of_a_team_that_has_gone_is_dead_until_that_is_taken_back(club, opponent, fate):
    club = club("ABC", format="round_robin", start=fate != "removed")
    token = link_of(club, "A").token
    if fate == "replaced":
        withdrawals.replace(club.organiser, club["A"], name="Z")
    else:
        withdrawals.withdraw(club.organiser, club["A"])
    with refused("no_such_claim"):
        claims.claim(opponent, token)
    club.take_back()
    assert claims.claim(opponent, token).circuit == club.season.circuit


def test_a_team_claimed_after_its_season_is_free_and_comes_to_the_next(club, opponent):
    club = club("AB")
    club.beat("A", "B")
    seasons.end_stage(club.organiser, club.season)
    team = claims.claim(opponent, link_of(club, "A").token)
    assert team.circuit is None
    next_season.open_next_season(club.organiser, club.league, "carry")
    assert (club["A"].team, club.player("A")) == (team, opponent)


def test_a_match_against_the_computer_passes_to_the_player_until_it_starts(club, opponent, outsider):
    club = club("AB")
    matches = {}
    for name in "AB":
        robot = entries.add_team(club.organiser, club.season, f"Robot {name}", computer="easy")
        matches[name] = online.challenge(club.organiser, club.season, club[name], robot)
    claims.claim(opponent, link_of(club, "A").token)
    assert matches["A"].seats.get(team=club["A"].team).user == opponent
    ready(club.organiser, matches["B"])
    with refused("being_played"):
        claims.claim(outsider, link_of(club, "B").token)


def test_a_slip_in_the_wrong_hands_can_be_put_right(club, opponent, outsider, browse):
    club = club("A", public=False)
    first = link_of(club, "A").token
    claims.claim(outsider, first)
    claims.put_back_on_paper(club.organiser, club["A"])
    assert browse(outsider).get(club.league.get_absolute_url()).status_code == 404
    with refused("no_such_claim"):
        claims.claim(outsider, first)
    assert claims.claim(opponent, link_of(club, "A").token).owner == opponent


def test_a_team_that_an_account_founded_or_has_played_online_is_never_taken_from_it(club, opponent):
    club = club("A")
    club.join("B")
    claims.claim(opponent, link_of(club, "A").token)
    with refused("not_from_paper"):
        claims.put_back_on_paper(club.organiser, club["B"])
    club.win_online("A", "B")
    with refused("not_from_paper"):
        claims.put_back_on_paper(club.organiser, club["A"])


def test_a_token_is_on_the_desk_and_its_slip_and_nowhere_else(club, browse):
    club = club("AB")
    desk, base = browse(club.organiser), club.league.get_absolute_url()
    desk.post(f"{base}desk/slips/")
    token = ClaimLink.objects.get(team__name="A").token
    team = club["A"].team.get_absolute_url()
    assert all(token in desk.get(f"{base}desk/{page}").text for page in ("slips/", f"teams/{club['A'].pk}/"))
    pages = [base + end for end in ("", "log/", "about/", "screen/", "files/table.csv", "files/results.csv")]
    routes = [f"/api/v1{base}{end}" for end in ("", "entries/", "log/", "acts/")]
    for address in (*pages, *routes, team, "/accounts/export/"):
        response = desk.get(address)
        assert response.status_code == 200, address
        assert token.encode() not in response.getvalue(), address


def test_a_slip_carries_the_network_address_when_the_organiser_is_on_localhost(club, browse, monkeypatch):
    club = club("A")
    link = link_of(club, "A")
    slips = f"{club.league.get_absolute_url()}desk/slips/"
    assert "Phones cannot open" in browse(club.organiser).get(slips, HTTP_HOST="localhost:8000").text
    monkeypatch.setenv(addresses.LISTENING_VARIABLE, "0.0.0.0")
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.168.1.20"])
    page = browse(club.organiser).get(slips, HTTP_HOST="localhost:8000").text
    assert f"http://192.168.1.20:8000/claim/{link.token}/" in page
    assert "Phones cannot open" not in page
