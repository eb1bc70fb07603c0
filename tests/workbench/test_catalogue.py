"""The API's games and boards."""

import pytest

from games.models import Board
from games.rules.registry import GAMES, rulebook


def test_the_games_come_with_their_options_presets_and_kits(api):
    arena, paperfield = api().get("/api/v1/games/").json()["results"]
    assert {option["key"]: option["type"] for option in arena["options"]}["mode"] == "choice"
    assert arena["presets"]["as_printed"]["round_limit"] is None
    assert arena["armoury"]["kits"][0]["weapons"].count("pistol") == 6
    assert (paperfield["armoury"], paperfield["board_word"]) == (None, "field")


@pytest.mark.parametrize("route", ["", "tables/", "boards/", "boards/pit/", "tables/weapons/rifle/"])
def test_an_unknown_game_is_not_found(api, route):
    assert api().get(f"/api/v1/games/chess/{route}").status_code == 404


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_board_is_listed_only_for_its_maker(api, owner, outsider, game):
    layout, boards = rulebook(game).boards[1].layout, f"/api/v1/games/{game}/boards/"
    made = api(owner).post(boards, {"name": "Mine", "layout": layout | {"junk": "\0"}, "public": True}).json()
    assert made["layout"] == layout
    assert made in api(owner).get(boards).json()["results"]
    assert made not in api(outsider).get(boards).json()["results"]
    assert api().get(f"{boards}{made['slug']}/").json() == made


@pytest.mark.parametrize("layout", [{"rows": ["....."] * 5}, {"rows": 3}, [], "pit"])
def test_an_unplayable_board_is_explained_and_not_saved(api, owner, layout):
    verdict = api(owner).post("/api/v1/games/arena/boards/check/", {"layout": layout}).json()
    refusal = api(owner).post("/api/v1/games/arena/boards/", {"name": "Flat", "layout": layout}).json()
    assert verdict == {"playable": False, "detail": refusal["detail"]}
    assert not Board.objects.exists()


def test_a_shipped_board_checks_as_playable(api, owner):
    body = {"layout": rulebook("arena").boards[0].layout}
    assert api(owner).post("/api/v1/games/arena/boards/check/", body).json()["playable"]
