"""Winning, losing and shopping on the way up a ladder."""

import json

import pytest

from campaigns.access import campaign_games
from campaigns.queries.progress import progress_of
from campaigns.services.bouts import start_bout
from campaigns.services.campaigns import start_campaign
from core.caps import CAPS
from core.refusals import Conflict, Forbidden, Refusal
from games.ladder import ladder_of
from games.models import Weapon
from matches.computer.turns import play_here, question_for
from matches.models import Match
from teams.models import Team
from teams.queries import audit
from teams.queries.loadouts import Locker
from teams.services.loadouts import save_loadout
from teams.services.shop import buy
from tests.campaigns.bouts import lose, money, next_up, win
from tests.support.matches import act

pytestmark = pytest.mark.django_db

LADDER = ladder_of("arena")


def gear_of(match, side):
    return {piece["name"]: piece["gear"] for piece in match.setup.data[side]}


def test_a_win_takes_the_opponents_money_and_goes_on_the_team_sheet(campaign):
    assert money(campaign) == 350
    win(campaign, ready_kit=True)
    team = Team.objects.get(pk=campaign.team_id)
    assert (team.money, team.wins, team.ledger.last().note) == (100, 1, "Won from Grandad Mould")
    assert next_up(campaign) == "private-pell-mell"


@pytest.mark.parametrize("game", campaign_games())
def test_the_whole_ladder_is_climbed_in_order_on_each_opponents_own_terms(owner, game):
    campaign = start_campaign(owner, game)
    start = money(campaign)
    for opponent in ladder_of(game):
        match = win(campaign)
        rival = match.seat("red").team
        assert (rival.name, rival.computer) == (opponent.name, opponent.level)
        assert opponent.options.items() <= match.options.items()
        assert opponent.board.slug in match.options.values()
        if opponent.kit:
            assert sorted(slug for gear in gear_of(match, "red").values() for slug in gear) == sorted(opponent.kit)
    assert money(campaign) == start + sum(opponent.purse for opponent in ladder_of(game))
    assert (next_up(campaign), progress_of(campaign).stars) == (None, 30)
    assert list(audit.faults()) == []
    with pytest.raises(Conflict, match="You have won this campaign"):
        start_bout(owner, campaign)


def test_the_site_plays_an_opponent_by_their_habit(owner):
    match = start_bout(owner, start_campaign(owner, "arena"))
    play_here(match)
    for _ in range(2):
        match.refresh_from_db()
        while match.turn == "blue":
            act(match, {"type": "end"})
        assert question_for(match.pk).thought[-1] == "grandad-mould"
        play_here(match)
    moves = [event for entry in match.log.all() for event in json.loads(entry.events) if event["type"] == "move"]
    assert moves
    assert max(len(move["path"]) for move in moves) <= 3


def test_a_loss_costs_unspent_money_and_a_star_but_no_weapon_or_place(campaign):
    win(campaign, ready_kit=True)
    lose(campaign)
    assert (money(campaign), next_up(campaign), campaign.team.owned().count()) == (0, "private-pell-mell", 11)
    win(campaign)
    assert money(campaign) == LADDER[1].purse
    assert [rung.stars for rung in progress_of(campaign).beaten] == [3, 2]


def test_a_team_that_lost_everything_is_granted_its_way_back_to_a_first_kit_and_no_further(owner, campaign):
    grants = []
    for _ in range(5):
        lose(campaign)
        grants.append(money(campaign))
        for _ in range(money(campaign) // 10):
            buy(owner, campaign.team, "cudgel")
    assert grants == [100, 100, 100, 50, 0]
    assert progress_of(campaign).next.stars == 1
    assert list(audit.faults()) == []


def test_a_beaten_opponent_pays_a_quarter_again_so_money_can_always_be_earned(campaign):
    win(campaign, ready_kit=True)
    lose(campaign)
    win(campaign, "grandad-mould")
    assert (money(campaign), next_up(campaign)) == (25, "private-pell-mell")
    lose(campaign, "grandad-mould")
    assert progress_of(campaign).stars == 3


def test_a_bout_is_started_once_and_only_against_someone_who_is_due(owner, outsider, campaign):
    with pytest.raises(Conflict, match="once you have beaten all those before"):
        start_bout(owner, campaign, "empress-vellum")
    with pytest.raises(Refusal, match="no such opponent"):
        start_bout(owner, campaign, "cadet-doodle")
    with pytest.raises(Forbidden):
        start_bout(outsider, campaign)
    win(campaign)
    live = start_bout(owner, campaign)
    assert start_bout(owner, campaign) == start_bout(owner, campaign, "private-pell-mell") == live
    with pytest.raises(Conflict, match="Finish or resign"):
        start_bout(owner, campaign, "grandad-mould")
    with pytest.raises(Conflict, match="shop is shut"):
        buy(owner, campaign.team, "cudgel")
    assert Match.objects.count() == 2


def test_a_new_weapon_goes_to_whoever_uses_it_best_until_the_player_chooses(owner, campaign):
    win(campaign, ready_kit=True)
    buy(owner, campaign.team, "chainsaw")
    assert "chainsaw" in gear_of(win(campaign), "blue")["Ol’ Mute Dre"]
    team = Team.objects.get(pk=campaign.team_id)
    saw = next(item for item, weapon in Locker(team).weapons.items() if weapon.slug == "chainsaw")
    save_loadout(owner, team, [[saw]])
    for _ in range(2):
        assert gear_of(win(campaign), "blue")["Little Joe"] == ["chainsaw"]


def test_an_admins_edits_do_not_reach_a_campaign(owner):
    Weapon.objects.filter(slug="cudgel").update(price=300, retired=True)
    campaign = start_campaign(owner, "arena")
    buy(owner, campaign.team, "cudgel")
    win(campaign)
    assert money(campaign) == 350 - 10 + 100


def test_bouts_count_towards_the_cap_on_a_days_matches(owner, campaign, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(CAPS, "matches_a_day", CAPS["matches_a_day"]._replace(most=1))
    lose(campaign)
    with pytest.raises(Refusal, match="matches in a day"):
        start_bout(owner, campaign)
