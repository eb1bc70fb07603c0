"""The plain choices of rules, the money presets and the clock, on a league's pages and in its API."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.money import money_presets
from games.rules.registry import rulebook
from leagues.models import League, Season
from leagues.queries.simulated_seasons import Outfitter, Seasons, Trial, fit_gear_effect, win_chance
from leagues.services import create, next_season, seasons
from leagues.services.settings import current_settings
from tests.leagues.test_pages import form_values, page, post

BANK = {"kind": "bank", "days": 2, "quiet_from": 23, "quiet_until": 8, "time_zone": "Europe/London"}


def money(season):
    return season.circuit.losers_grant, season.circuit.purse, season.circuit.gear_loan


def settings_form(client, league):
    context = page(client, league, "desk/settings/").context
    return form_values(context["form"]) | form_values(context["options"])


@pytest.mark.parametrize(
    ("chosen", "rules", "amounts"),
    [
        ({"game": "arena"}, "tournament", (100, 200, 50)),
        ({"game": "arena", "rules_arena": "tournament", "money_arena": "usual"}, "tournament", (100, 200, 50)),
        ({"game": "arena", "money_arena": "as_printed"}, "tournament", (100, 0, 0)),
        ({"game": "arena", "rules_arena": "classic", "money_arena": "usual"}, "classic", (100, 0, 0)),
        ({"game": "arena", "rules_arena": "as_printed"}, "as_printed", (100, 0, 0)),
        ({"game": "paperfield", "rules_arena": "tournament", "money_arena": "earned_edge"}, "classic", (0, 0, 0)),
    ],
)
def test_a_league_made_on_the_page_starts_on_tournament_where_its_game_has_it(browse, owner, chosen, rules, amounts):
    form = {"name": "Club", "format": "open", "visibility": "public", "time_zone": "UTC"}
    browse(owner).post("/leagues/new/", form | chosen)
    league = League.objects.get()
    rule_set = league.rulebook.rule_set_of(league.season.options)
    assert (rule_set.slug, money(league.season)) == (rules, amounts)
    assert f"<strong>{rule_set.name}.</strong>" in browse(owner).get(f"/leagues/{league.pk}/about/").text


@pytest.mark.parametrize(("rules", "board"), [("tournament", "pit"), ("classic", "colosseum")])
def test_a_new_league_starts_on_the_map_that_suits_its_rules(browse, owner, rules, board):
    form = {"name": "Club", "format": "open", "visibility": "public", "time_zone": "UTC", "game": "arena"}
    assert "favour Blue a little" not in browse(owner).get("/leagues/new/").text
    browse(owner).post("/leagues/new/", form | {"rules_arena": rules})
    assert League.objects.get().season.options["map"] == board


def test_the_api_keeps_its_defaults_and_takes_both_kinds_of_preset(api, owner):
    def make(**body):
        return api(owner).post("/api/v1/leagues/", {"name": "Club", "game": "arena"} | body, format="json").json()

    keys = ("rules", "money_preset", "purse", "gear_loan")
    plain, chosen = make(), make(options={"preset": "tournament"}, money_preset="earned_edge")
    assert [plain[key] for key in keys] == ["classic", "as_printed", 0, 0]
    assert make(options={"preset": "tournament"})["money_preset"] == "as_printed"
    assert [chosen[key] for key in keys] == ["tournament", "earned_edge", 200, 50]
    assert [make(money_preset="earned_edge", purse=10)[key] for key in keys[1:]] == [None, 10, 50]
    assert make(money_preset="lavish")["code"] == "no_such_preset"
    assert make(gear_loan=101)["code"] == "bad_setting"
    assert make(game="paperfield", gear_loan=50)["code"] == "no_money"
    offered = api().get(f"/api/v1/leagues/{plain['id']}/money-presets/").json()["presets"]
    assert "earned_edge" in [preset["slug"] for preset in offered]


def test_saving_an_older_leagues_settings_leaves_its_rules_alone(club, api, owner):
    league = club("AB", purse=75, gear_loan=30)
    older = {key: value for key, value in league.season.options.items() if key not in ("hold_it", "half_health")}
    Season.objects.update(options=older)
    log = league.log()
    post(api(owner), league, "desk/settings/", settings_form(api(owner), league))
    assert (league.log(), league.season.options, money(league.season)) == (log, older, (100, 75, 30))


def test_the_settings_page_takes_a_preset_or_the_organisers_own_amounts(club, api, owner):
    league, client = club("AB"), api(owner)
    post(client, league, "desk/settings/", settings_form(client, league) | {"money_preset": "level_field"})
    assert money(league.season) == (100, 200, 100)
    post(client, league, "desk/settings/", settings_form(client, league) | {"money_preset": "own", "purse": 5})
    assert money(league.season) == (100, 5, 100)


def test_a_clock_that_cannot_fit_the_round_is_saved_with_a_warning(club, api, owner):
    league, client = club("AB", format="round_robin"), api(owner)
    route, warning = f"/api/v1/leagues/{league.league.pk}/", "but a round lasts 7 days"
    saved = post(client, league, "desk/settings/", settings_form(client, league) | {"clock": "correspondence"})
    assert warning in saved.text
    assert warning in page(client, league, "desk/settings/").text
    assert warning in client.get(route).json()["warnings"][0]
    assert warning not in str(client.patch(route, {"clock": BANK}, format="json").json()["warnings"])
    assert "Europe/London" in league.log()[-1]


@pytest.mark.parametrize(
    ("typed", "warned"),
    [
        ("clock=correspondence&days=2&days_per_round=7", True),
        ("clock=bank&bank_days=3&days_per_round=7", False),
        ("clock=bank&bank_days=3&quiet=on&quiet_from=23&quiet_until=8&quiet_zone=UTC&days_per_round=7", True),
        ("clock=correspondence&days=&days_per_round=7", False),
        ("clock=correspondence&days=2&days_per_round=soon", False),
        ("", False),
    ],
)
def test_a_clock_is_weighed_against_the_round_as_it_is_typed(client, db, typed, warned):
    answer = client.get(f"/play/clock-fit/?{typed}")
    assert (answer.status_code, "but a round lasts 7 days" in answer.text) == (200, warned)


def test_the_new_settings_carry_to_the_next_season(club, owner):
    league = club("AB", clock=BANK, money_preset="earned_edge", options={"preset": "tournament"})
    league.beat("A", "B")
    before = current_settings(league.season)
    seasons.end_stage(owner, league.season)
    opened = next_season.open_next_season(owner, league.league)
    assert (current_settings(opened), opened.circuit.gear_loan) == (before, 50)


def test_an_expert_computer_team_is_added_on_the_page(club, api, owner):
    league = club(game="paperfield")
    post(api(owner), league, "desk/teams/", {"do": "add", "names": "Ravens", "computer": "expert"})
    assert league["Ravens"].team.computer == "expert"


def test_the_log_names_a_change_of_loans(club, owner):
    league = club("AB")
    create.configure(owner, league.league, gear_loan=50)
    assert "gear loans of 50% of the difference" in league.log()[-1]


def test_the_fit_finds_the_effect_that_made_the_results():
    trials = [Trial(350, richer, 1000, 1000 * win_chance(350, richer, 1.75)) for richer in (500, 700, 1400)]
    assert fit_gear_effect(trials) == 1.75


def test_simulated_seasons_pay_by_the_rules_and_loans_close_the_gap():
    book = rulebook("arena")
    outfitter = Outfitter(book, book.armoury)
    rules = {"losers_grant": 0, "purse": 400}
    without, lent = (Seasons(outfitter, rules | {"gear_loan": loan}, 3, 0).play(10, 4, 1) for loan in (0, 100))
    assert without.win_pays + without.loss_pays == pytest.approx(400)
    assert without.underdog_wins + 0.05 < lent.underdog_wins


def test_the_command_reports_every_preset():
    printed = StringIO()
    call_command("seasons", "arena", seasons=2, teams=4, stdout=printed)
    assert all(f"| {preset.name} |" in printed.getvalue() for preset in money_presets("arena").presets)
