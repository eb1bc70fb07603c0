import re
from itertools import product
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.template import Context, Template

from games.boards.pictures import artist_of, draw_board
from games.boards.printing import HEIGHT_MM, WIDTH_MM, cut_into_sheets
from games.forms.printing import SQUARES_MM
from games.queries.art import drawn_art
from games.rules.gear import GearTables
from games.rules.registry import GAMES, rulebook
from games.templatetags.art import portrait, weapon_art

SHIPPED = [(game, board.layout) for game in GAMES for board in rulebook(game).boards]
LARGEST = [("arena", {"rows": ["." * 40] * 40}), ("paperfield", {"lands": [["plain"] * 9] * 9})]


def test_every_printed_counter_and_weapon_has_its_own_drawing(db):
    gear = GearTables.of(rulebook("arena").printed_tables())
    faces = {portrait(Context(), "arena", roster.slug, number) for roster in gear.rosters for number in range(1, 7)}
    assert len(faces) == 12
    assert not any("unknown" in face for face in faces)
    assert all(weapon_art(Context(), "arena", weapon).endswith(f"/{weapon.slug}.svg") for weapon in gear.weapons)


def test_what_an_admin_adds_gets_a_general_drawing(db):
    assert len({portrait(Context(), "arena", "robots", number) for number in range(1, 7)}) == 6
    assert portrait(Context(), "arena", "robots", 7).endswith("/unknown.svg")
    assert weapon_art(Context(), "arena", {"slug": "spork", "kind": "hand"}).endswith("/hand.svg")


@pytest.mark.parametrize("game", GAMES)
def test_every_tile_is_drawn_with_art_that_exists(game):
    assert {stamp.art for tile in artist_of(game).tiles for stamp in tile.stamps} <= drawn_art(game)


def test_all_art_is_well_formed():
    drawings = list((settings.ASSETS_DIR / "static/skins").rglob("*.svg"))
    assert drawings
    assert all("viewBox" in ElementTree.parse(drawing).getroot().attrib for drawing in drawings)


def test_a_picture_puts_each_thing_on_its_square():
    layout = {"lands": [["plain", "red-base"], ["bridge", "plain"]]}
    placed = {(stamp.art, stamp.x, stamp.y) for stamp in draw_board("paperfield", layout).stamps}
    assert {("base-red", 7, 2), ("river", 0, 7), ("bridge", 2, 7)} <= placed


def test_the_tag_draws_every_wall_and_escapes_its_label():
    template = Template("{% load pictures %}{% board_picture 'arena' layout label=name %}")
    drawn = template.render(Context({"layout": {"rows": ["#.#", ".#."]}, "name": '"<Pit>'}))
    assert re.findall(r'wall.svg" x="(\d)" y="(\d)"', drawn) == [("0", "0"), ("2", "0"), ("1", "1")]
    assert ElementTree.fromstring(drawn.strip()).get("aria-label") == '"<Pit>'


@pytest.mark.parametrize("square_mm", SQUARES_MM)
@pytest.mark.parametrize(("game", "layout"), SHIPPED + LARGEST)
def test_sheets_fit_the_paper_and_hold_every_square_once(game, layout, square_mm):
    sheets = cut_into_sheets(game, layout, square_mm)
    whole = draw_board(game, layout)
    printed = [square for sheet in sheets for square in product(sheet.picture.columns, sheet.picture.rows)]
    assert sorted(printed) == list(product(whole.columns, whole.rows))
    assert max(float(sheet.width.removesuffix("mm")) for sheet in sheets) <= WIDTH_MM
    assert max(len(sheet.picture.rows) for sheet in sheets) * square_mm < HEIGHT_MM
