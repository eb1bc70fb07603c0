import re

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from games.models import Weapon
from games.rules.registry import GAMES, rulebook
from games.services import save_board
from games.tables.current import current_tables
from teams.models import Circuit, Team
from teams.services.create import create_team
from teams.services.loadouts import save_loadout
from teams.services.shop import buy
from tests.support.matches import start_match

pytestmark = pytest.mark.django_db

PAGES = ["games:rules", "games:print"]


@pytest.fixture
def read(client):
    def text_of(page, game, **query):
        response = client.get(reverse(page, args=[game]), query)
        assert response.status_code == 200
        return response.text

    return text_of


@pytest.mark.parametrize("game", GAMES)
def test_rules_credit_the_author_and_mark_where_each_rule_comes_from(read, game):
    text = read("games:rules", game)
    assert rulebook(game).author in text
    assert all(f'mark-{mark}">' in text for mark in ("printed", "ruling", "our-design", "house-rule"))
    assert "<strong>Ruling" not in text
    assert "<!-- table" not in text
    assert all(board.name in text for board in rulebook(game).boards)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("page", PAGES)
def test_every_picture_and_anchor_leads_somewhere(read, page, game):
    text = read(page, game)
    pictures = set(re.findall(r'(?:src|href)="([^"]+\.svg)"', text))
    assert len(pictures) > 10
    assert [name for name in pictures if not finders.find(name.removeprefix("/static/"))] == []
    assert set(re.findall(r'href="#([^"]+)"', text)) <= set(re.findall(r'id="([^"]+)"', text))
    assert '.md"' not in text


@pytest.mark.parametrize("page", PAGES)
def test_an_edit_shows_at_once_and_a_retired_weapon_goes(read, page):
    Weapon.objects.filter(slug="pistol").update(name="<b>Peashooter", price=777)
    Weapon.objects.filter(slug="rifle").update(retired=True)
    text = read(page, "arena")
    assert "&lt;b&gt;Peashooter" in text
    assert "$777" in text
    assert "rifle.svg" not in text


@pytest.mark.parametrize("page", PAGES)
def test_a_league_and_its_teams_see_the_tables_it_pinned(read, page, marines):
    circuit = Circuit.objects.create(name="Winter", tables=current_tables("arena"))
    Weapon.objects.filter(slug="pistol").update(price=777)
    assert "$777" in read(page, "arena", team=marines.pk)

    Team.objects.update(circuit=circuit)
    for query in ({"team": marines.pk}, {"circuit": circuit.pk}):
        text = read(page, "arena", **query)
        assert "$777" not in text.replace("(the site has $777)", "")
        assert "pinned for its season" in text


@pytest.mark.parametrize("page", PAGES)
def test_a_match_shows_the_tables_it_started_with(read, page, live_match):
    Weapon.objects.filter(slug="pistol").update(price=777)
    text = read(page, "arena", match=live_match.code)
    assert "$777" not in text
    assert "Hungry Tim" in text
    assert f"?match={live_match.code}" in text


@pytest.mark.parametrize("page", PAGES)
def test_a_retired_weapon_is_shown_to_the_team_match_and_league_that_have_it(read, page, marines, zombies):
    rifle = buy(marines.owner, marines, "rifle")
    save_loadout(marines.owner, marines, [[rifle.pk], [], [], [], [], []])
    Weapon.objects.filter(slug__in=["rifle", "bazooka"]).update(retired=True)
    match = start_match(marines, zombies)
    circuit = Circuit.objects.create(name="Winter")
    Team.objects.filter(pk=marines.pk).update(circuit=circuit)
    for query in ({"team": marines.pk}, {"match": match.code}, {"circuit": circuit.pk}):
        text = read(page, "arena", **query)
        assert ("rifle.svg" in text, "bazooka.svg" in text, text.count(">Retired<")) == (True, False, 1), query
    assert "rifle.svg" not in read(page, "arena", team=zombies.pk)


def test_a_match_prints_its_own_field(read, owner, opponent):
    teams = [create_team(user, "Column", "paperfield", "") for user in (owner, opponent)]
    match = start_match(*teams, options={"field": "the-road"})
    assert "force on The Road" in read("games:print", "paperfield", match=match.code)


def test_pinned_units_and_dice_are_printed(read):
    tables = current_tables("paperfield")
    tables["units"][0]["reach"] = 17
    tables["dice"]["movement"][5] = 11
    text = read("games:print", "paperfield", circuit=Circuit.objects.create(name="Winter", tables=tables).pk)
    assert ">17</text>" in text
    assert 'aria-label="11"' in text


def test_anyone_with_the_link_prints_just_the_parts_they_ask_for(read, owner):
    layout = {"lands": [["red-base"], ["town"], ["blue-base"]], "force": {"tank": 3}}
    board = save_board(owner, "paperfield", "Lane", layout)
    text = read("games:print", "paperfield", board=board.slug, parts="counters", square="huge")
    assert text.count('class="sheet"') == 1
    assert text.count("units/tank-blue.svg") == 3


@pytest.mark.parametrize("page", PAGES)
def test_an_address_that_names_nothing_is_not_found(client, page, marines):
    arenas = Circuit.objects.create(name="Winter", tables=current_tables("arena"))
    queries = [{"team": marines.pk}, {"circuit": arenas.pk}, {"circuit": "9" * 30}, {"match": "\0"}, {"match": "none"}]
    assert {client.get(reverse(page, args=["paperfield"]), query).status_code for query in queries} == {404}
    assert client.get(reverse(page, args=["chess"])).status_code == 404
