import re

import pytest

from campaigns.models import Campaign
from campaigns.services.bouts import start_bout
from campaigns.services.campaigns import start_campaign
from games.ladder import ladder_of
from matches.models import Match
from matches.services.challenges import play_now
from matches.services.seating import ready
from tests.campaigns.bouts import lose, win
from tests.support.matches import resign
from tests.support.pages import AWKWARD_NAMES, count_queries, words

pytestmark = pytest.mark.django_db


def slots(client, match):
    return words(client.get(f"{match.get_absolute_url()}?slots"))


def test_the_front_pages_main_buttons_are_the_campaigns_with_lessons_beside_them(client):
    page = client.get("/")
    assert re.findall(r'<button class="primary[^>]*>([^<]*)', page.content.decode()) == ["Play the campaign"] * 2
    assert words(page).count("Play the campaign Lessons") == 2


def test_a_game_with_no_ladder_leads_with_a_quick_game_and_keeps_its_lessons(client, monkeypatch):
    monkeypatch.setattr("campaigns.templatetags.campaigns.ladder_of", lambda game: game == "arena")
    page = client.get("/")
    main_buttons = re.findall(r'<button class="primary[^>]*>([^<]*)', page.content.decode())
    assert main_buttons == ["Play the campaign", "Play the computer"]
    assert b'aria-label="Paperfield lessons"' in page.content


def test_a_game_with_no_lessons_offers_none(client, monkeypatch):
    monkeypatch.setattr("lessons.templatetags.lessons.lessons_of", lambda game: game == "arena")
    assert re.findall(r'aria-label="([^"]*) lessons"', client.get("/").content.decode()) == ["The Arena"]


def test_one_press_puts_a_newcomer_on_the_board_armed_and_a_second_changes_nothing(client):
    first, second = (client.post("/campaigns/arena/play/") for _ in range(2))
    assert first.url == second.url == Match.objects.get(status="live").get_absolute_url()
    assert Campaign.objects.get().team.owned().count() == 11
    assert "Bout 1: Grandad Mould" in words(client.get(first.url))


def test_the_promised_money_is_on_the_team_sheet_after_a_first_win(client):
    assert "win your rival's money" in words(client.get("/"))
    client.post("/campaigns/arena/play/")
    campaign = Campaign.objects.get()
    win(campaign)
    sheet = words(client.get(campaign.team.get_absolute_url()))
    assert "Money $100" in sheet
    assert "Wins 1" in sheet


def test_a_friendly_says_that_the_money_is_in_the_campaign(browse, owner):
    match = ready(owner, play_now(owner, "arena", "computer", "easy"))
    resign(match, owner)
    assert "A friendly moves no money. Play the campaign" in slots(browse(owner), match)


def test_a_returning_player_is_offered_to_continue(browse, owner, campaign):
    win(campaign)
    client = browse(owner)
    page = words(client.get("/"))
    assert "Private Pell-Mell is waiting Win $110 . You have $450. Continue" in page
    assert client.post("/campaigns/arena/play/").url == campaign.get_absolute_url()
    live = start_bout(owner, campaign)
    assert client.post("/campaigns/arena/play/").url == live.get_absolute_url()


def test_the_page_that_signing_in_leads_to_offers_to_continue(browse, owner, outsider, campaign):
    win(campaign)
    assert "Private Pell-Mell is waiting" in words(browse(owner).get("/play/"))
    assert "Private Pell-Mell" not in words(browse(outsider).get("/play/"))


def test_a_player_may_choose_the_zombies_and_shop_first(client):
    assert "They aim badly and hit hard" in words(client.get("/campaigns/arena/", follow=True))
    answer = client.post("/campaigns/arena/new/", {"roster": "zombies", "name": "Leftovers"})
    team = Campaign.objects.get().team
    assert (team.name, team.roster, team.money, answer.url) == ("Leftovers", "zombies", 350, f"/teams/{team.pk}/shop/")


def test_a_refused_name_stays_on_the_form(client):
    page = client.post("/campaigns/arena/new/", {"roster": "zombies", "name": "Draw"})
    assert "cannot be called" in words(page)
    assert b'value="zombies" checked' in page.content
    assert not Campaign.objects.exists()


def test_the_result_offers_the_shop_and_the_next_bout_to_its_player_alone(browse, owner, outsider, campaign):
    lost = lose(campaign, ready_kit=True)
    assert "Try again" in slots(browse(owner), lost)
    won = win(campaign)
    offered = slots(browse(owner), won)
    assert "Mind the leeks" in offered
    assert "Shop with $100" in offered
    assert "Next bout" in offered
    assert "Shop" not in slots(browse(outsider), won)


def test_a_stale_press_says_why_it_starts_nothing(browse, owner, campaign):
    win(campaign)
    start_bout(owner, campaign)
    page = browse(owner).post(f"/campaigns/{campaign.pk}/bouts/", {"opponent": "grandad-mould"}, follow=True)
    assert "Finish or resign the bout that you are in first." in words(page)


def test_the_last_win_crowns_the_team_and_the_page_costs_no_more_queries_by_then(browse, owner, campaign):
    client, url = browse(owner), campaign.get_absolute_url()
    win(campaign)
    queries = count_queries(client, url)
    for _ in ladder_of("arena")[1:]:
        last = win(campaign)
    assert "Lift the trophy" in slots(client, last)
    assert "You have beaten all 10, with 30 of 30 stars" in words(client.get(url))
    assert "See your trophy" in words(client.get("/"))
    assert count_queries(client, url) == queries


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_teams_name_stays_text(browse, owner, name):
    assert name in words(browse(owner).get(start_campaign(owner, "paperfield", name).get_absolute_url()))
