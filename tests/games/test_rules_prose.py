"""The numbers in the rules' sentences follow the tables."""

import re

import pytest
from django.conf import settings

from games.queries.rules_text import PHRASE, phrases_of
from games.rules.registry import GAMES, rulebook
from games.tables.editing import apply_edits
from leagues.services.create import create_league
from tests.support.pages import words
from workbench.services.league_tables import edit_tables


@pytest.fixture
def rules_after(admin_user, client):
    def read(game="arena", **edits):
        apply_edits(admin_user, game, edits)
        return re.sub(r" (?=[.,'’])", "", words(client.get(f"/games/{game}/rules/")))

    return read


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_agrees_with_the_printed_tables(game, client, db):
    marked = PHRASE.findall((settings.ASSETS_DIR / f"docs/rules/{game}.md").read_text(encoding="utf-8"))
    written = {name: " ".join(text.split()) for name, text in marked if text and not name.startswith("money.")}
    assert written
    assert written.items() <= phrases_of(game, rulebook(game).printed_tables()).items()
    page = client.get(f"/games/{game}/rules/").text
    assert "<mark>" not in page
    assert "<!-- / -->" not in page


def test_the_blast_follows_its_weapon(rules_after):
    page = rules_after(
        weapons={"bazooka": {"name": "<Mortar>", "splash_radius": 1, "splash_roll": 5, "splash_reduction": 3}}
    )
    assert "When the <Mortar> hits, roll a D6 for every other counter up to one square from the target." in page
    assert "On a 5 or more, it takes the weapon's WS less 3." in page
    assert "three-by-three block" in page


def test_the_blast_moves_to_another_weapon_or_says_that_there_is_none(rules_after):
    assert "No weapon in these tables has a blast" in rules_after(weapons={"bazooka": {"special": ""}})
    page = rules_after(weapons={"rifle": {"effects": "splash 3 6 1"}})
    assert "When the Rifle hits, roll a D6 for every other counter up to three squares" in page
    assert "No weapon in these tables" not in page


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ({"chainsaw": {"strength": 7}}, "2 + WS 7 beats 3 + DC 3, and the Zombie loses 7 HP."),
        ({"sword": {"defence": 4}}, "2 + WS 5 does not beat 3 + DC 4, and no harm is done."),
        ({"chainsaw": {"effects": "pierce 2"}}, "Combat 4 and the Cudgel fights"),
    ],
)
def test_the_example_of_a_fight_stays_true(rules_after, edits, says):
    assert says in rules_after(weapons=edits)


def test_paperfields_numbers_follow_too(rules_after):
    page = rules_after("paperfield", units={"tank": {"reach": 9}}, structures={"tent": {"strength": 3}})
    assert "The Tank's 9 and 5, and the Tent's 0 and 3." in page
    assert "Highlighted words follow the tables in use" in page


def test_a_leagues_rules_give_its_own_numbers_and_money(owner, client):
    season = create_league(owner, "Rich", "arena", starting_money=1200, losers_grant=50).season
    edit_tables(owner, season, {"weapons": {"bazooka": {"splash_roll": 2}}})
    page = client.get(f"/games/arena/rules/?circuit={season.circuit_id}").text
    assert re.findall("<mark>(.*?)</mark>", page) == ["Highlighted", "2", "$1,200", "$50"]
