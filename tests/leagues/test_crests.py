"""A league's own crest, and its teams' crests, mottoes and names."""

import pytest
from django.utils.html import escape

from leagues.services.next_season import open_next_season
from tabletop.models import Sheet
from tabletop.queries.payloads import describe
from teams.models import Team
from teams.services.identity import set_identity
from tests.support.matches import seen_by_mover
from tests.tabletop.pad import Phone

COUNTERS = [("arena", "1"), ("paperfield", "tank-1")]


def nicknames(scenery):
    return [piece["nickname"] for piece in scenery["pieces"].values() if piece["nickname"]]


def test_an_organiser_changes_the_crest_by_the_api_or_the_page(api, browse, owner, opponent, league):
    route, before = f"/api/v1/leagues/{league.pk}/crest/", league.crest
    assert api(opponent).patch(route, {"emblem": "bone"}).status_code == 403
    assert api(owner).patch(route, {"emblem": "kettle"}).status_code == 400
    changed = api(owner).patch(route, {"emblem": "bone"}).json()
    assert changed["url"] == before._replace(emblem="bone").url
    assert changed["url"] in browse().get(league.get_absolute_url()).text

    chosen = before._replace(shape="burst", emblem="leaf")
    browse(owner).post(f"/leagues/{league.pk}/desk/crest/", chosen._asdict())
    assert chosen.url in browse().get("/leagues/").text


def test_the_table_shows_crests_mottoes_and_names_as_text(club, browse, owner):
    league = club("AB")
    team = league["A"].team
    set_identity(owner, team, {"emblem": "bone"}, "<b>Onward</b>", {"1": "<i>Pip</i>"})
    page = browse().get(league.league.get_absolute_url()).text
    assert team.crest.url in page and f"<bdi>{escape(team.motto)}</bdi>" in page
    assert escape("<i>Pip</i>") in page
    assert team.motto not in page and "<i>Pip" not in page


def test_a_fresh_team_in_the_next_season_looks_as_it_did(club, owner):
    league = club("AB", start=True, format="knockout")
    chosen, plain = league["A"].team, league["B"].team
    set_identity(owner, chosen, {"emblem": "bone"}, "Onward", {"1": "Pip"})
    league.beat("A", "B")
    season = open_next_season(owner, league.league)
    new = {entry.name: entry.team for entry in season.entries.all()}
    assert new["A"].pk != chosen.pk
    assert (new["A"].crest, new["A"].motto, new["A"].counter_names) == (chosen.crest, "Onward", {"1": "Pip"})
    assert new["B"].crest == plain.crest


@pytest.mark.parametrize(("game", "counter"), COUNTERS)
@pytest.mark.parametrize("hidden", [False, True])
def test_a_fixture_uses_the_names_unless_the_team_is_hidden(club, game, counter, hidden):
    league = club(game=game, format="round_robin")
    team = league.join("A").team
    league.join("B")
    league.start()
    set_identity(team.owner, team, counter_names={counter: "Pip"})
    Team.objects.filter(pk=team.pk).update(hidden=hidden)
    assert nicknames(seen_by_mover(league.begin_online("A", "B"))["scenery"]) == ([] if hidden else ["Pip"])


@pytest.mark.parametrize(("game", "counter"), COUNTERS)
def test_a_status_sheet_has_the_names_and_crests(club, api, game, counter):
    league = club(game=game, format="round_robin")
    team = league.join("A").team
    league.join("B")
    league.start()
    set_identity(team.owner, team, counter_names={counter: "Pip"})
    Phone.opening(api(team.owner), fixture=league.fixture("A", "B").pk)
    scenery = describe(Sheet.objects.get(), team.owner)["scenery"]
    assert nicknames(scenery) == ["Pip"]
    assert team.crest.url in scenery["crests"].values()
