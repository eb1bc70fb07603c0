from datetime import timedelta

import pytest
from django.utils import timezone

from core.refusals import Refusal
from games.models import Weapon
from matches import jobs
from matches.models import Match
from matches.queries import lists
from matches.services.quick_play import play_computer, ready_kit_team, rematch
from matches.services.seating import arrange_match, cancel, join, leave, open_match, ready
from paperworlds.services.account_deletion import delete_account
from teams.models import Circuit
from teams.services.create import create_team
from teams.services.shop import buy
from tests.support.matches import resign, seen_by_mover, start_match


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code)


def test_a_match_goes_from_open_to_live_over_the_api(api, owner, opponent, marines, zombies):
    rifle = buy(opponent, zombies, "rifle")
    made = api(owner).post("/api/v1/matches/", {"team": marines.pk, "options": {"map": "pit", "mode": "orbs"}}).json()
    route = f"/api/v1/matches/{made['id']}/"
    steps = [
        made,
        api(opponent).post(f"{route}join/", {"team": zombies.pk}).json(),
        api(opponent).post(f"{route}ready/", {"loadout": {"r3": [rifle.pk]}}).json(),
        api(owner).post(f"{route}ready/").json(),
    ]
    assert [step["status"] for step in steps] == ["open", "preparing", "preparing", "live"]
    assert len({step["commitment"] for step in steps}) == 1
    setup = api().get(f"{route}record/").json()["setup"]
    assert (setup["mode"], len(setup["map"]), setup["red"][2]["gear"]) == ("orbs", 11, ["rifle"])


@pytest.mark.parametrize(
    "terms",
    [
        {"options": {"map": "moon"}},
        {"options": {"round_limit": 0}},
        {"options": {"lasers": True}},
        {"options": {"preset": "mine"}},
        {"clock": {"kind": "live", "minutes": 0}},
        {"clock": {"kind": "sundial"}},
        {"seed": "two\nlines"},
        {"side": "green"},
    ],
)
def test_bad_terms_make_no_match(api, owner, marines, terms):
    response = api(owner).post("/api/v1/matches/", {"team": marines.pk, **terms})
    assert (response.status_code, Match.objects.count()) == (400, 0)


def test_the_printed_preset_switches_the_house_rules_off(owner, marines):
    options = open_match(owner, marines, options={"preset": "as_printed"}).options
    assert (options["open_flag"], options["round_limit"]) == (False, None)


def test_nobody_plays_with_anothers_team_or_loads_anothers_side(api, owner, opponent, outsider, marines, zombies):
    with refused("not_your_team"):
        open_match(outsider, marines)
    match = open_match(owner, marines)
    with refused("not_your_team"):
        join(outsider, match, zombies)
    join(opponent, match, zombies)
    response = api(owner).post(f"/api/v1/matches/{match.code}/ready/", {"loadout": {"r1": []}})
    assert response.json()["code"] == "not_your_side"


def test_a_full_match_takes_nobody_else(live_match, outsider):
    with refused("not_open"):
        join(outsider, live_match, create_team(outsider, "Late", "arena"))


def test_teams_of_different_games_do_not_meet(owner, opponent, marines):
    with refused("wrong_game"):
        join(opponent, open_match(owner, marines), create_team(opponent, "Treads", "paperfield"))


def test_a25_the_shop_is_shut_from_ready_to_the_end(owner, opponent, marines, zombies):
    match = join(opponent, open_match(owner, marines), zombies)
    ready(owner, match)
    buy(opponent, zombies, "cudgel")
    with refused("shop_shut"):
        buy(owner, marines, "cudgel")
    resign(ready(opponent, match), owner)
    assert buy(owner, marines, "cudgel").team.money == 90


def test_a25_one_staked_match_at_a_time(owner, outsider, marines, zombies):
    earlier = open_match(owner, marines)
    start_match(marines, zombies)
    third = create_team(outsider, "Third", "arena")
    for attempt in (
        lambda: open_match(owner, marines),
        lambda: join(outsider, earlier, third),
        lambda: ready(owner, earlier),
    ):
        with refused("team_busy"):
            attempt()
    assert not lists.open_challenges()
    assert start_match(marines, third, staked=False).status == "live"


def test_a25_leaving_before_the_start_costs_nothing(owner, opponent, marines, zombies):
    match = join(opponent, open_match(owner, marines), zombies)
    ready(opponent, match)
    assert leave(opponent, match).status == "open"
    ready(owner, match)
    assert leave(owner, match).status == "cancelled"
    assert [buy(team.owner, team, "cudgel").team.money for team in (marines, zombies)] == [340, 340]


def test_after_the_start_there_is_no_leaving(live_match, owner):
    with refused("already_started"):
        leave(owner, live_match)


def test_a25_one_owners_teams_play_only_friendlies(owner, marines):
    second = create_team(owner, "Reserves", "arena")
    with refused("same_owner"):
        join(owner, open_match(owner, marines), second)
    assert seen_by_mover(start_match(marines, second, staked=False))["you"] == ["blue", "red"]


def test_a25_a_league_team_plays_for_stakes_only_in_its_league(owner, opponent, zombies):
    entrant = create_team(owner, "Entrant", "arena", circuit=Circuit.objects.create(name="Winter Cup"))
    for attempt in (
        lambda: open_match(owner, entrant),
        lambda: join(owner, open_match(opponent, zombies), entrant),
        lambda: play_computer(owner, entrant, "easy", staked=True),
    ):
        with refused("league_team"):
            attempt()


def test_a25_a_friendly_leaves_money_and_records_alone(owner, marines, zombies):
    resign(start_match(marines, zombies, staked=False), owner)
    for team in (marines, zombies):
        team.refresh_from_db()
        assert (team.money, team.wins, team.losses) == (350, 0, 0)


def test_an_edit_reaches_the_next_match_and_not_this_one(owner, marines, zombies):
    buy(owner, marines, "rifle")
    first = start_match(marines, zombies, staked=False)
    Weapon.objects.filter(slug="rifle").update(strength=3, range=5)
    second = start_match(marines, zombies, staked=False)
    rifles = [next(w for w in match.setup.data["weapons"] if w["slug"] == "rifle") for match in (first, second)]
    assert [(rifle["strength"], rifle["range"]) for rifle in rifles] == [(4, 6), (3, 5)]


def test_both_players_get_one_rematch_with_colours_swapped(live_match, owner, opponent, zombies):
    resign(live_match, owner)
    again = rematch(owner, live_match)
    assert rematch(opponent, live_match) == again
    assert (again.seat("blue").team, again.staked, again.options) == (zombies, True, live_match.options)


def test_a_rematch_binds_a_team_only_once_it_is_ready(live_match, owner, opponent, marines, zombies):
    resign(live_match, owner)
    again = ready(owner, rematch(owner, live_match))
    with refused("team_busy"):
        open_match(owner, marines)
    ready(opponent, open_match(opponent, zombies))
    with refused("team_busy"):
        ready(opponent, again)


def test_there_is_no_rematch_with_a_deleted_account(live_match, owner, opponent):
    delete_account(opponent, "paper and ink")
    with refused("opponent_gone"):
        rematch(owner, live_match)


def test_an_abandoned_challenge_expires_and_reopens_the_shop(owner, marines):
    match, fresh = ready(owner, open_match(owner, marines)), open_match(owner, marines, staked=False)
    Match.objects.filter(pk=match.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    jobs.expire_challenges()
    assert dict(Match.objects.values_list("pk", "status")) == {match.pk: "cancelled", fresh.pk: "open"}
    assert buy(owner, marines, "cudgel")


def test_a_live_match_called_off_has_no_result(live_match, api, owner, marines):
    cancel(live_match, even_if_live=True)
    match = api(owner).get(f"/api/v1/matches/{live_match.code}/").json()
    assert (match["status"], match["result"], match["legal_actions"]) == ("cancelled", None, [])
    assert buy(owner, marines, "cudgel").team.money == 340


def test_a_ready_kit_and_a_computer_both_come_armed(owner):
    match = ready(owner, play_computer(owner, ready_kit_team(owner, "arena", "Newcomers"), "normal"))
    assert all(any(piece["gear"] for piece in match.setup.data[side]) for side in ("blue", "red"))


def test_the_list_puts_your_turn_first_and_hides_unlisted_matches(api, owner, opponent, marines, zombies):
    waiting = start_match(marines, zombies, staked=False, listed=False)
    newer = arrange_match(zombies, marines, staked=False)
    ids = lambda client, query: [match["id"] for match in client.get(f"/api/v1/matches/{query}").json()["results"]]  # noqa: E731
    assert ids(api(owner), "?mine=true") == [waiting.code, newer.code]
    assert ids(api(), "") == [newer.code]
