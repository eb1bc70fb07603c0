"""A picture of a board, in the place where it is set."""

from itertools import product

from django import template

from games.boards.pictures import Picture, art_url
from games.queries.art import drawn_art

# A place's floor is this many squares each way, and repeats.
FLOOR_SQUARES = 4

register = template.Library()


@register.simple_tag
def place_art(picture: Picture, name: str) -> str:
    """The place's own drawing of this thing, if it has one."""
    own = f"places/{picture.place}/{name.rpartition('/')[2]}"
    return art_url(picture.game, own if own in drawn_art(picture.game) else name)


@register.filter
def floor_tiles(picture: Picture) -> list[tuple[int, int]]:
    return list(product(picture.columns[::FLOOR_SQUARES], picture.rows[::FLOOR_SQUARES]))
