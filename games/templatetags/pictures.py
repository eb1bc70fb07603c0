from django import template

from games.boards.pictures import Picture, draw_board, draw_tiles
from games.rules.basics import Json

register = template.Library()


@register.inclusion_tag("games/picture.html")
def board_picture(game: str, layout: Json, label: str = "", coordinates: bool = False) -> Json:
    """An inline SVG that fills its container. With no `label`, screen readers pass over it."""
    return {"picture": draw_board(game, layout), "label": label, "coordinates": coordinates}


@register.simple_tag
def board_legend(game: str) -> list[tuple[str, Picture]]:
    return draw_tiles(game)
