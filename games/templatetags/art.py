"""Addresses of a game's art. An upload comes before a drawing, and what nobody has drawn has a fallback."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.template import Context

from games.boards.pictures import art_url
from games.queries.art import drawings_of, drawn_art, drawn_url, uploaded_art
from games.rules.basics import Json
from games.tables.gear import COUNTERS, WEAPONS

register = template.Library()


@register.simple_tag
def game_art(game: str, name: str) -> str:
    """One named picture, such as "emblem" or "cover"."""
    return art_url(game, name)


@register.simple_tag(takes_context=True)
def portrait(context: Context, game: str, roster: str, number: int) -> str:
    """A counter's face. `number` counts from 1."""
    return _art_of(context, game, COUNTERS.key, f"{roster}-{number}", {})


@register.simple_tag(takes_context=True)
def weapon_art(context: Context, game: str, weapon: Any) -> str:
    """`weapon` is any object or mapping with a `slug` and a `kind`."""
    slug, kind = (weapon["slug"], weapon["kind"]) if isinstance(weapon, Mapping) else (weapon.slug, weapon.kind)
    return _art_of(context, game, WEAPONS.key, slug, {"kind": kind})


@register.simple_tag(takes_context=True)
def own_art(context: Context, game: str, name: str) -> str:
    """Empty if nobody has drawn or uploaded it."""
    return _uploaded(context, game).get(name) or (art_url(game, name) if name in drawn_art(game) else "")


def _art_of(context: Context, game: str, table: str, key: str, row: Json) -> str:
    [drawing] = drawings_of(game, table, key, row)
    return _uploaded(context, game).get(drawing.name) or drawn_url(game, drawing)


def _uploaded(context: Context, game: str) -> dict[str, str]:
    """Read once for a page. The outermost scope is the one that every included template shares."""
    page: Any = context.render_context.dicts[0]
    if (key := f"uploaded art of {game}") not in page:
        page[key] = uploaded_art(game)
    return page[key]
