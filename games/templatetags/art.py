"""Addresses of a game's art. Admins add rosters, weapons and units that nobody has drawn, so each has a fallback."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import template
from django.conf import settings

from games.boards.pictures import art_url

register = template.Library()


@register.simple_tag
def game_art(game: str, name: str) -> str:
    """One named picture, such as "emblem" or "cover"."""
    return art_url(game, name)


@register.simple_tag
def portrait(game: str, roster: str, number: int) -> str:
    """A counter's face. `number` counts from 1."""
    return _first_drawn(game, f"portraits/{roster}-{number}", f"portraits/unknown-{number}", "portraits/unknown")


@register.simple_tag
def weapon_art(game: str, weapon: Any) -> str:
    """`weapon` is any object or mapping with a `slug` and a `kind`."""
    slug, kind = (weapon["slug"], weapon["kind"]) if isinstance(weapon, Mapping) else (weapon.slug, weapon.kind)
    return _first_drawn(game, f"weapons/{slug}", f"weapons/{kind}")


@register.simple_tag
def own_art(game: str, name: str) -> str:
    """Empty if nobody has drawn it."""
    return game_art(game, name) if name in drawn_art(game) else ""


def _first_drawn(game: str, *names: str) -> str:
    return game_art(game, next((name for name in names if name in drawn_art(game)), names[-1]))


@cache
def drawn_art(game: str) -> frozenset[str]:
    folder = settings.ASSETS_DIR / f"static/skins/{game}/art"
    return frozenset(file.relative_to(folder).with_suffix("").as_posix() for file in folder.rglob("*.svg"))
