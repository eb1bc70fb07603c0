"""Cuts a board into sheets that fit both A4 and Letter paper."""

from itertools import pairwise
from math import ceil

from msgspec import Struct

from games.boards.pictures import Picture, artist_of, draw_board
from games.rules.basics import Json

# A4's width and Letter's height, less the margins and a sheet's heading.
WIDTH_MM, HEIGHT_MM = 186, 240
# A picture's coordinates and border, in squares.
EDGE = 0.6


class Sheet(Struct, frozen=True):
    picture: Picture
    width: str
    # Its place among the sheets, counting from 1.
    row: int
    column: int


def cut_into_sheets(game: str, layout: Json, square_mm: int) -> list[Sheet]:
    """Cuts fall between tiles, and every sheet is drawn to the same scale."""
    artist = artist_of(game)
    tiles = artist.rows(layout)
    across, down = (int((mm / square_mm - EDGE) / artist.squares_per_tile) for mm in (WIDTH_MM, HEIGHT_MM))
    sheets = []
    for row, rows in enumerate(_even_spans(len(tiles), down), start=1):
        for column, columns in enumerate(_even_spans(len(tiles[0]), across), start=1):
            picture = draw_board(game, layout, columns, rows)
            sheets.append(Sheet(picture, f"{(len(picture.columns) + EDGE) * square_mm:.1f}mm", row, column))
    return sheets


def _even_spans(length: int, longest: int) -> list[range]:
    count = ceil(length / longest)
    return [range(start, stop) for start, stop in pairwise(ceil(length * n / count) for n in range(count + 1))]
