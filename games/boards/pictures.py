"""Boards as pictures. Every game's ground is a grid of tiles, so previews, the editor and print share one drawing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib import import_module
from types import MappingProxyType

from django.templatetags.static import static
from msgspec import Struct

from games.boards.places import place_of
from games.rules.basics import Json
from games.rules.geometry import square_name
from games.rules.registry import rulebook

TileRows = list[list[str]]


class Stamp(Struct, frozen=True):
    """One drawing from the game's art. Its place and size are in squares."""

    art: str
    x: int = 0
    y: int = 0
    size: int = 1


class Tile(Struct, frozen=True):
    key: str
    name: str
    note: str = ""
    stamps: tuple[Stamp, ...] = ()
    # What mirroring lays opposite it, if not another of the same.
    twin: str = ""
    # A board has only one, so laying it again moves it.
    single: bool = False


class Artist(ABC):
    """How one game is drawn. `games/<game>/pictures.py` holds one as `ARTIST`."""

    # The first is bare ground.
    tiles: Sequence[Tile]
    tile_word: str
    squares_per_tile: int
    ground_colour: str
    # The tables whose rows are drawn once for each side, as `TABLE/ROW-SIDE`, and the drawing for a row with none.
    token_tables: Mapping[str, str] = MappingProxyType({})

    @abstractmethod
    def rows(self, layout: Json) -> TileRows:
        """The key of each tile in a layout."""

    @abstractmethod
    def page_context(self, tables: Json, layout: Json) -> Json:
        """What the game's own templates need to show its tables and counters."""

    def summary(self, tables: Json, layout: Json) -> str:
        """A sentence or two on a board."""
        rows = self.rows(layout)
        return f"{len(rows[0])} by {len(rows)} {self.tile_word}s."

    def counter_art(self, key: str) -> str:
        """In a game with no rosters, the drawing of the counter with this `Nameable.key`."""
        return ""

    def health(self, hp: int, options: Json) -> int:
        """The HP that a counter starts with under these house rules."""
        return hp

    def phrases(self, tables: Json) -> dict[str, str]:
        """What the rules' prose says that follows from the tables and is not just one of their cells."""
        return {}

    def tables_in(self, setup: Json) -> Json:
        """The tables that a match's setup froze, in the shape of `current_tables`."""
        return setup


class Picture(Struct, frozen=True):
    """What `games/picture.html` draws: these columns and rows of a board's squares."""

    game: str
    columns: range
    rows: range
    ground_colour: str
    squares_per_tile: int
    stamps: list[Stamp]
    place: str = ""

    @property
    def square_lines(self) -> str:
        return self._lines(1)

    @property
    def tile_lines(self) -> str:
        return self._lines(self.squares_per_tile)

    @property
    def column_names(self) -> list[tuple[int, str]]:
        return [(x, square_name((x, 0))[:-1]) for x in self.columns]

    def _lines(self, every: int) -> str:
        down = (f"M{x} {self.rows.start}V{self.rows.stop}" for x in self.columns[every::every])
        across = (f"M{self.columns.start} {y}H{self.columns.stop}" for y in self.rows[every::every])
        return "".join((*down, *across))


def artist_of(game: str) -> Artist:
    return import_module(f"games.{rulebook(game).slug}.pictures").ARTIST


def art_url(game: str, name: str) -> str:
    return static(f"skins/{game}/art/{name}.svg")


def draw_board(game: str, layout: Json, columns: range | None = None, rows: range | None = None) -> Picture:
    """The whole board, or the part in these columns and rows of tiles."""
    artist = artist_of(game)
    keys, size = artist.rows(layout), artist.squares_per_tile
    columns, rows = columns or range(len(keys[0])), rows or range(len(keys))
    tiles = {tile.key: tile for tile in artist.tiles}
    stamps = [
        Stamp(stamp.art, x * size + stamp.x, y * size + stamp.y, stamp.size)
        for y in rows
        for x in columns
        for stamp in tiles[keys[y][x]].stamps
    ]
    across, down = (range(span.start * size, span.stop * size) for span in (columns, rows))
    return Picture(game, across, down, artist.ground_colour, size, stamps, place_of(game, keys))


def draw_tiles(game: str) -> list[tuple[str, Picture]]:
    """Each kind of tile alone, with its name."""
    artist = artist_of(game)
    size = artist.squares_per_tile
    return [
        (tile.name, Picture(game, range(size), range(size), artist.ground_colour, size, list(tile.stamps)))
        for tile in artist.tiles
    ]
