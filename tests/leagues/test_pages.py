import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from leagues.models import Entry, League
from leagues.services import create, seasons
from teams.models import Result, Team
from tests.leagues.club import Club, confirmation
from tests.support.matches import resign

NAMES = ["Åsa's Rödluvor", "東京ゾンビ", "<b>x</b>", "=1+1"]
READING = ["", "fixtures/", "results/", "cross-table/", "money/", "ratings/", "log/", "desk/teams/"]


def page(client, league, route="", **more):
    return client.get(f"/leagues/{league.league.pk}/{route}", **more)


def post(client, league, route, form):
    return client.post(f"/leagues/{league.league.pk}/{route}", form, format="multipart", follow=True)


def test_odd_team_names_stay_text_on_every_page(club, api, owner):
    league = club(NAMES, format="round_robin", playoff_teams=4, start=True)
    client = api(owner)
    league.play_out()
    for stage in ("in the play-offs", "finished"):
        for route in [*READING, "bracket/"]:
            html = page(client, league, route).text
            assert "<b>x</b>" not in html, (stage, route)
            assert all(escape(name) in html for name in NAMES), (stage, route)
        league.play_out()
    assert escape("<b>x</b>") in page(api(), league, "about/").text


@pytest.mark.parametrize("format", ["open", "swiss"])
def test_every_page_opens_in_an_empty_league_of_a_game_with_no_money(club, api, owner, format):
    league, client = club(game="paperfield", format=format), api(owner)
    for route in [*READING, "bracket/", "about/", "desk/", "desk/deadlines/", "desk/settings/", "results/new/"]:
        response = page(client, league, route)
        assert (response.status_code, "$" in response.text) == (200, False), route


def test_the_table_the_team_sheet_and_the_api_show_one_balance(club, api, owner):
    league, client = club("A"), api(owner)
    league.buy("A", "rifle", "sword", "cudgel")
    for address in (f"/leagues/{league.league.pk}/", league["A"].team.get_absolute_url()):
        assert "$220" in client.get(address).text
    row = client.get(f"/api/v1/leagues/{league.league.pk}/standings/").data["results"][0]
    assert (row["money"], row["gear"]) == (220, 130)


def test_polling_gets_nothing_until_something_shown_changes(club, api, django_assert_max_num_queries):
    league = club()
    for name in "AB":
        league.join(name)

    def notices(change):
        seen = re.search(r'"X-Seen": "([^"]+)"', page(api(), league).text)[1]
        with django_assert_max_num_queries(4):
            assert page(api(), league, headers={"X-Seen": seen}).status_code == 204
        outcome = change()
        assert page(api(), league, headers={"X-Seen": seen}).status_code == 200
        return outcome

    notices(lambda: league.buy("A", "rifle"))
    match = notices(lambda: league.begin_online("A", "B"))
    notices(lambda: resign(match, league.player("A")))
    notices(lambda: league.draw("A", "B"))


def crowd(owner, size):
    """A league of drawn games, made in bulk."""
    league = Club(owner)
    season = league.season
    teams = Team.objects.bulk_create(
        Team(name=f"Team {number}", game="arena", circuit=season.circuit, on_paper=True) for number in range(size)
    )
    Entry.objects.bulk_create(Entry(season=season, team=team, seed=seed) for seed, team in enumerate(teams))
    terms = {"circuit": season.circuit, "winner": "draw", "kind": "paper", "losers_grant": 0, "purse": 0}
    Result.objects.bulk_create(
        Result(blue=teams[number], red=teams[number - step], ledger_mark=0, **terms)
        for number in range(size)
        for step in (1, 2)
    )
    league.join(f"Own {size}", owner)
    return league


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code == 200
    return len(captured)


def test_pages_make_as_many_queries_for_200_teams_as_for_20(db, api, owner):
    client, leagues = api(owner), [crowd(owner, size).league.pk for size in (20, 200)]
    addresses = [f"/leagues/{{}}/{route}" for route in READING]
    for address in [*addresses, "/api/v1/leagues/{}/standings/", "/api/v1/leagues/{}/entries/"]:
        small, large = (queries(client, address.format(pk)) for pk in leagues)
        assert small == large, address


def test_fixtures_the_desk_and_the_directory_make_as_many_queries_for_more_of_everything(club, api, owner):
    client, counts = api(owner), []
    for names in ("ABCD", "EFGHIJKL"):
        league = club(format="round_robin")
        for name in names:
            league.join(name)
        league.start()
        league.begin_online(names[0], names[-1])
        routes = [f"/leagues/{league.league.pk}/{route}" for route in ("", "fixtures/", "desk/")]
        counts.append([queries(client, address) for address in (*routes, "/leagues/")])
    assert counts[0] == counts[1]


def form_values(form):
    return {
        field.html_name: field.value()
        for field in form
        if field.value() not in (None, "") and field.value() is not False
    }


@pytest.mark.parametrize("game", ["arena", "paperfield"])
def test_saving_the_settings_page_untouched_changes_nothing(club, api, owner, game):
    league = club("AB", game=game, format="swiss", points=[1, 0.5, 0], clock={"kind": "live", "minutes": 5}, start=True)
    context, log = page(api(owner), league, "desk/settings/").context, league.log()
    form = form_values(context["form"]) | form_values(context["options"])
    assert "The settings are saved." in post(api(owner), league, "desk/settings/", form).text
    assert league.log() == log


def test_a_bad_name_among_several_adds_none_and_keeps_what_was_typed(club, api, owner):
    league = club("A")
    html = post(api(owner), league, "desk/teams/", {"do": "add", "names": "Ravens\na", "roster": "marines"}).text
    assert ("already has a team called a" in html, "Ravens\na" in html, league.order()) == (True, True, "A")


def test_giving_a_team_a_seed_moves_the_others_down(club, api, owner):
    league = club("ABCD", format="knockout")
    shown = post(api(owner), league, "desk/teams/", {"do": "seeds", f"seed-{league['D'].pk}": "1"})
    post(api(owner), league, "desk/teams/", confirmation(shown))
    assert league.order() == "DABC"


def test_swapped_colours_keep_the_winner_and_the_kills(club, api, owner):
    league = club("AB", format="round_robin", start=True)
    form = {"winner": "blue", "blue_kills": 5, "red_kills": 2, "swapped": "on"}
    post(api(owner), league, f"fixtures/{league.fixture('A', 'B').pk}/", form)
    result = Result.objects.get()
    assert (str(result), result.winner, result.red_kills) == ("B v A", "red", 5)


def test_a_stale_confirmation_shows_the_new_preview_and_changes_nothing(club, api, owner):
    league = club("ABC")
    route, form = f"results/{league.beat('A', 'B').pk}/", {"winner": "red", "moves_money": "on"}
    shown = post(api(owner), league, route, form).context["effect"]
    league.beat("C", "A")
    again = post(api(owner), league, route, form | {"expect": shown.digest})
    assert ("has moved on" in again.text, league.points()["B"]) == (True, 0)
    post(api(owner), league, route, form | {"expect": again.context["effect"].digest})
    assert league.points()["B"] == 3


def test_a_past_season_keeps_its_pages(club, api, owner):
    league = club("AB", format="round_robin", start=True)
    league.beat("B", "A")
    seasons.open_next_season(owner, league.league, "none")
    assert "Season 1 champion" in page(api(), league, "?season=1").text
    assert "No teams have entered yet" in page(api(), league).text


def test_a_guest_is_sent_to_sign_up_before_founding_a_league(api, outsider, refused):
    outsider.is_guest = True
    outsider.save()
    assert "/accounts/signup/" in api(outsider).get("/leagues/new/")["Location"]
    with refused("guest"):
        create.create_league(outsider, "Mine", "arena")
    assert not League.objects.exists()


def test_a_search_ignores_letter_case_in_any_alphabet(owner, api):
    for name in ("Ödön Cup", "Other Cup"):
        create.create_league(owner, name, "arena")
    assert [league.name for league in api().get("/leagues/?q=ödön").context["page"]] == ["Ödön Cup"]
