"""Where maps are set, and that no place makes a square harder to read."""

from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.template import Context, Template

from games.arena.ladder import maps
from games.arena.places import ELSEWHERE, SETTINGS
from games.boards.pictures import draw_board
from games.boards.places import place_of
from games.rules.registry import rulebook
from games.rules.rulebook import Board

FOLDER = settings.ASSETS_DIR / "static/skins/arena/art/places"
OURS = [*rulebook("arena").boards, *(board for board in vars(maps).values() if isinstance(board, Board))]


def test_each_of_our_maps_has_a_place_of_its_own():
    assert len({place_of("arena", board.layout["rows"]) for board in OURS}) == len(OURS)
    assert {board.slug for board, _ in SETTINGS} == {board.slug for board in OURS}


@pytest.mark.parametrize("place", sorted({*ELSEWHERE, *(place for _, place in SETTINGS)}))
def test_a_place_is_drawn_in_full_at_the_sizes_that_the_skin_repeats(place):
    sizes = {file.stem: ElementTree.parse(file).getroot().get("viewBox") for file in (FOLDER / place).iterdir()}
    assert sizes == {"floor": "0 0 400 400", "wall": "0 0 200 200", "crowd": "0 0 400 200", "cheering": "0 0 400 200"}


@pytest.mark.parametrize(("board", "place"), SETTINGS, ids=[place for _, place in SETTINGS])
def test_a_map_with_a_few_walls_moved_stays_where_it_was(board, place):
    rows = "\n".join(board.layout["rows"]).replace("#", ".", 2).replace("....", ".##.", 1).split()
    assert place_of("arena", rows) == place


def test_players_own_maps_are_spread_over_the_other_places():
    own = [["B" + "." * length + "R"] * 5 for length in range(5, 28)]
    places = {place_of("arena", rows) for rows in own}
    assert len(places) > 4 and places <= set(ELSEWHERE)


def test_a_preview_shows_the_place_and_a_printed_map_saves_the_ink(browse):
    preview = Template("{% load pictures %}{% board_picture 'arena' layout %}")
    drawn = preview.render(Context({"layout": maps.KEEP.layout}))
    assert "places/frost/floor.svg" in drawn and "places/frost/wall.svg" in drawn
    printed = browse().get("/games/arena/print/").text
    assert "ground/wall.svg" in printed and "places/" not in printed


def test_a_town_has_one_church_over_its_two_boxes():
    stamps = draw_board("paperfield", {"lands": [["town"]]}).stamps
    assert [(stamp.x, stamp.y, stamp.size) for stamp in stamps if stamp.art == "church"] == [(1, 2, 2)]
