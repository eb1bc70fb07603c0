from typing import Any

from django import template

from games.queries.differences import differences
from games.rules.basics import Json

register = template.Library()


@register.inclusion_tag("games/parts/differences.html")
def table_differences(game: str, circuit: Any) -> Json:
    """How a league's tables differ from the site's. It draws nothing if they do not, or outside a league."""
    is_league = circuit and not circuit.closed
    return {"differences": differences(game, circuit.tables, circuit.own_edits) if is_league else []}
