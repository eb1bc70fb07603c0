"""Tournament, Classic and As printed on the pages."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser

from games.forms.options import OptionsForm
from games.rules.registry import GAMES, rulebook
from matches.models import Match
from tests.support.matches import seen_by_mover, start_match

ARENA = rulebook("arena")
TOURNAMENT = {"preset": "tournament"}


def sent_as_shown(game, initial=None, **changes):
    shown = OptionsForm(game, AnonymousUser(), initial=initial, prefix="game")
    data = {field.html_name: field.value() for field in shown} | {f"game-{key}": each for key, each in changes.items()}
    form = OptionsForm(game, AnonymousUser(), data, initial=initial, prefix="game")
    assert form.is_valid(), form.errors
    return form.options


@pytest.mark.parametrize("game", GAMES)
def test_a_new_form_starts_on_the_first_choice_and_each_choice_sets_every_house_rule(db, game):
    book = rulebook(game)
    assert book.rule_set_of(sent_as_shown(game)) == book.rule_sets[0]
    for rule_set in book.rule_sets:
        assert book.house_rules(rule_set).items() <= sent_as_shown(game, rules=rule_set.slug).items()


def test_options_saved_before_the_tournament_rules_stay_classic(db):
    saved = {"mode": "flag", "orbs": 3, "open_flag": True, "round_limit": 30, "map": "pit"}
    assert ARENA.rule_set_of(sent_as_shown("arena", saved)).name == "Classic"


def test_a_mix_of_house_rules_is_kept(db):
    mix = sent_as_shown("arena", rules="own", slow_return=False, round_limit=12)
    assert (mix["half_health"], mix["slow_return"], mix["round_limit"]) == (True, False, 12)
    assert sent_as_shown("arena", mix) == mix


def test_a_quick_game_starts_on_tournament_and_says_how_it_differs(db, client):
    page = client.post("/play/now/", {"game": "arena", "opponent": "computer", "level": "easy"}, follow=True)
    assert ARENA.rule_set_of(Match.objects.get().options).name == "Tournament"
    assert "half their HP" in page.text
    assert "<dt>HP</dt><dd>13</dd>" in page.text


def test_the_api_still_starts_on_classic(api, owner, marines):
    options = api(owner).post("/api/v1/matches/", {"team": marines.pk}, format="json").json()["options"]
    assert ARENA.rule_set_of(options).name == "Classic"


def test_pages_start_tournament_on_the_pit(db, client):
    client.post("/play/now/", {"game": "arena", "opponent": "computer", "level": "easy"})
    assert Match.objects.get().options["map"] == "pit"
    assert sent_as_shown("arena")["map"] == "pit"
    assert client.get("/games/arena/print/").context["board"].slug == "pit"


def test_the_colosseum_stays_for_the_api_for_classic_and_for_whoever_chose_it(api, client, owner, marines):
    made = api(owner).post("/api/v1/matches/", {"team": marines.pk, "options": TOURNAMENT}, format="json").json()
    assert made["options"]["map"] == "colosseum"
    assert sent_as_shown("arena", made["options"]) == made["options"]
    assert client.get("/games/arena/print/?rules=classic").context["board"].slug == "colosseum"


@pytest.mark.parametrize("game", GAMES)
def test_every_level_of_a_game_can_be_played(db, client, game):
    for level in rulebook(game).levels:
        assert f'value="{level}"' in client.get(f"/play/new/?game={game}").text
        client.post("/play/now/", {"game": game, "opponent": "computer", "level": level})
        assert Match.objects.first().seats.get(user=None).team.computer == level


@pytest.mark.parametrize("page", ["rules", "print"])
@pytest.mark.parametrize("options", [TOURNAMENT, {}])
def test_a_matchs_rules_and_sheets_show_the_health_that_its_board_does(client, marines, zombies, page, options):
    match = start_match(marines, zombies, options=options)
    shown = client.get(f"/games/arena/{page}/?match={match.code}")
    on_the_board = [piece["hp"] for piece in seen_by_mover(match)["scenery"]["pieces"].values()]
    assert [int(hp) for hp in re.findall(r'class="face".*\s*<td class="num">(\d+)', shown.text)] == on_the_board
    assert ("Half health" in shown.text) == bool(options)


def test_the_kit_prints_the_order_of_play_of_the_chosen_rules(db, client):
    assert "combat, Red shoots, Blue shoots" in client.get("/games/arena/print/").text
    assert "combat, Blue shoots, Red shoots" in client.get("/games/arena/print/?rules=classic").text
