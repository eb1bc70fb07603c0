"""What the owner's acts and settings do to lessons, campaigns, reviews and matches played on from a position."""

import pytest

from accounts.models import SiteSettings
from campaigns.services.bouts import start_bout
from campaigns.services.campaigns import start_campaign
from games.services import save_board
from matches.access import find_match
from matches.models import Match
from matches.services.seating import arrange_match, ready
from matches.services.set_positions import play_on_from
from reviews.services import runner, wishes
from teams.models import Team
from teams.services.archiving import archive_team
from teams.services.identity import set_identity
from tests.leagues.club import Club
from tests.reviews.support import ProcessHere, play_out
from tests.support.matches import resign, start_match
from tests.support.pages import words


def routes_of(*matches):
    ends = ("/matches/{}/", "/matches/{}/?slots", "/matches/{}/review/", "/api/v1/matches/{}/")
    ends += ("/api/v1/matches/{}/record/", "/api/v1/matches/{}/frames/", "/api/v1/matches/{}/review/")
    return [end.format(match.code) for match in matches for end in ends]


def play_on(user, match, seq=0):
    return find_match(play_on_from(user, find_match(match.code), seq, "blue", "easy").code)


@pytest.mark.parametrize("act", ["hide", "delete"])
def test_a_teams_names_leave_reviews_and_whatever_was_played_on_from_its_matches(
    act, do, browse, marines, zombies, owner, opponent, outsider, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(wishes, "_wishes", set())
    monkeypatch.setattr(runner, "start_reviewing", ProcessHere)
    set_identity(owner, marines, counter_names={str(number): f"Zz{number}" for number in range(1, 4)})
    set_identity(opponent, zombies, counter_names={"1": "Gnasher"})
    match = play_out(start_match(marines, zombies).code, steps=12)
    resign(match, owner)
    first = play_on(outsider, match, 5)
    resign(first, outsider)
    second, client, worker = play_on(outsider, first), browse(outsider), runner.Runner()
    client.get(f"/api/v1/matches/{match.code}/review/")
    worker.tend_reviews()
    worker.running[1].finish()
    worker.tend_reviews()

    def showing(*names):
        pages = {url: client.get(url).text for url in routes_of(match, first, second)}
        return {url for url, page in pages.items() if any(name in page for name in names)}

    assert {f"/api/v1/matches/{match.code}/review/", f"/api/v1/matches/{second.code}/"} <= showing("Zz1")
    opponents = showing("Gnasher"), showing("Shamblers")
    with django_capture_on_commit_callbacks(execute=True):
        do(act, "team", marines)
    assert showing("Tin Hats", "Zz1", "Zz2", "Zz3") == set()
    assert (showing("Gnasher"), showing("Shamblers")) == opponents
    if act == "hide":
        do("show", "team", marines)
        assert find_match(second.code).seat("blue").team.name == "Tin Hats"


def test_a_deleted_leagues_own_team_leaves_what_was_played_on_from_its_match(do, owner):
    club = Club(owner)
    ours, theirs = club.join("North"), club.join("South")
    match = club.win_online("North", "South")
    copy = play_on(owner, match)
    Team.objects.filter(pk=theirs.team_id).update(owner=None, on_paper=True)
    do("delete", "league", club.league)
    assert {seat.team.name for seat in find_match(copy.code).seats.all()} == {
        ours.team.name,
        f"Deleted team {theirs.team_id}",
    }


def test_find_lists_no_stand_ins(api, admin_user, live_match, owner, browse):
    resign(live_match, owner)
    play_on(owner, live_match)
    browse(owner).post("/lessons/arena/next/")
    assert Match.objects.count() == 3
    found = api(admin_user).get("/api/v1/site/things/team/").json()["results"]
    assert [team["name"] for team in found] == ["Shamblers", "Tin Hats"]


def test_renaming_a_board_leaves_the_summary_of_a_match_played_on(do, marines, zombies, owner, opponent):
    board = save_board(owner, "arena", "Mine", marines.rulebook.boards[0].layout)
    match = arrange_match(marines, zombies, staked=False, options={"map": board.slug})
    ready(owner, match), ready(opponent, match)
    resign(find_match(match.code), owner)
    copy = play_on(owner, match)
    do("rename", "board", board, name="Ours")
    assert [find_match(each.code).summary[0] for each in (match, copy)] == ["Ours", "Played on from a position"]


@pytest.mark.parametrize("why", ["hidden", "archived"])
def test_a_campaign_that_is_put_away_says_why_and_offers_no_bout(why, do, browse, owner):
    campaign, client = start_campaign(owner, "arena", "Climbers"), browse(owner)
    bout = start_bout(owner, campaign, ready_kit=True)
    resign(bout, owner)
    pages, fight = (
        [campaign.get_absolute_url(), f"{bout.get_absolute_url()}?slots"],
        f"{campaign.get_absolute_url()}bout",
    )
    assert all(fight in client.get(page).text for page in pages)
    do("hide", "team", campaign.team) if why == "hidden" else archive_team(owner, campaign.team)
    assert not any(fight in client.get(page).text for page in pages)
    assert why in words(client.get(pages[0]))


def test_deleting_a_campaigns_team_calls_off_its_bout_and_leaves_no_dead_link(do, browse, owner):
    campaign, client = start_campaign(owner, "arena", "Climbers"), browse(owner)
    bout = start_bout(owner, campaign, ready_kit=True)
    do("delete", "team", campaign.team)
    assert find_match(bout.code).status == "cancelled"
    for page in (bout.get_absolute_url(), f"/api/v1/matches/{bout.code}/"):
        text = client.get(page, follow=True).text
        assert "Climbers" not in text
        assert campaign.get_absolute_url() not in text
    assert client.post("/campaigns/arena/play/").url != bout.get_absolute_url()


@pytest.mark.parametrize("press", ["/campaigns/arena/play/", "/lessons/arena/next/"])
def test_with_guests_off_a_guest_gets_back_to_their_board_and_starts_no_other(press, browse):
    guest = browse()
    board = guest.post(press).url
    SiteSettings.objects.update_or_create(pk=1, defaults={"guests": False})
    assert guest.post(press).url == board
    for client in (guest, browse()):
        refused = client.post(press.replace("arena", "paperfield"), follow=True)
        assert "You need an account to play" in words(refused)
        assert refused.request["PATH_INFO"] == "/accounts/login/"
    assert Match.objects.get().status == "live"
