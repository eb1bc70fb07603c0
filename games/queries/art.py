"""Which rows of a game's tables have art, and the pictures that admins have uploaded for them."""

from functools import cache
from typing import Literal, NamedTuple

from django.conf import settings

from games.boards.pictures import art_url, artist_of
from games.rules.basics import SIDES, Json
from games.rules.registry import rulebook
from games.tables.gear import COUNTERS, WEAPONS
from uploads.models import Art, picture_url

Frame = Literal["whole", "face", "blue", "red"]


class Drawing(NamedTuple):
    """One place in a game's art."""

    name: str
    # How an upload is fitted to it: shown whole, cut to a square, or set on a side's token.
    frame: Frame
    # What is shown if nobody has drawn it. The first that exists applies.
    fallbacks: tuple[str, ...]


def tables_with_art(game: str) -> list[str]:
    return [*((WEAPONS.key, COUNTERS.key) if rulebook(game).armoury else ()), *artist_of(game).token_tables]


def drawings_of(game: str, table: str, key: str, row: Json) -> list[Drawing]:
    """For a row of one of `tables_with_art`."""
    if table == WEAPONS.key:
        return [Drawing(f"weapons/{key}", "whole", (f"weapons/{row['kind']}",))]
    if table == COUNTERS.key:
        plain = (f"portraits/unknown-{key.rpartition('-')[2]}", "portraits/unknown")
        return [Drawing(f"portraits/{key}", "face", plain)]
    plain_token = artist_of(game).token_tables[table]
    return [Drawing(f"{table}/{key}-{side}", side, (f"{plain_token}-{side}",)) for side in SIDES]


def drawn_url(game: str, drawing: Drawing) -> str:
    names = (drawing.name, *drawing.fallbacks)
    return art_url(game, next((name for name in names if name in drawn_art(game)), names[-1]))


def uploaded_art(game: str) -> dict[str, str]:
    """The address of each upload, by the name of the drawing that it replaces."""
    every = Art.objects.filter(game=game).values_list("framed", flat=True)
    return {name: picture_url(digest) for framed in every for name, digest in framed.items()}


@cache
def drawn_art(game: str) -> frozenset[str]:
    folder = settings.ASSETS_DIR / f"static/skins/{game}/art"
    return frozenset(file.relative_to(folder).with_suffix("").as_posix() for file in folder.rglob("*.svg"))
