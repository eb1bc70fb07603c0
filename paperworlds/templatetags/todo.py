"""What a player owes in their leagues, for the pages of apps that know nothing of leagues."""

from django import template
from django.template import Context

from paperworlds.queries.todo.in_leagues import league_items
from paperworlds.queries.todo.item import Item

register = template.Library()


@register.simple_tag(takes_context=True)
def owed_in_leagues(context: Context) -> list[Item]:
    user = context["request"].user
    return [item for item in league_items(user) if item.owed] if user.is_authenticated else []
