"""Finding one's way: the masthead's links, the tab's title and links between pages of a list."""

from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

from accounts.models.site import DEFAULT_NAME
from matches.models import Match

register = template.Library()

# A label, the page it opens, and the addresses that belong to it.
SECTIONS = [
    ("Play", "lobby:index", ("/play/", "/matches/")),
    ("Teams", "teams:list", ("/teams/",)),
    ("Leagues", "leagues:list", ("/leagues/",)),
    ("Rules", "rules", ("/rules/", "/games/")),
]
STAFF_SECTIONS = [*SECTIONS, ("Workbench", "workbench:index", ("/workbench/",))]


class Link(NamedTuple):
    label: str
    url: str
    current: bool


@register.simple_tag(takes_context=True)
def sections(context: Context) -> list[Link]:
    # The page for a server error is drawn with no request.
    request = context.get("request")
    path = getattr(request, "path", "")
    user = getattr(request, "user", None)
    offered = STAFF_SECTIONS if getattr(user, "is_staff", False) else SECTIONS
    if getattr(user, "is_superuser", False):
        offered = [*offered, ("Site", "moderation:reports", ("/site/",))]
    return [Link(label, reverse(name), path.startswith(prefixes)) for label, name, prefixes in offered]


@register.simple_tag(takes_context=True)
def todo_topic(context: Context) -> str:
    """What the count in the header watches. On a match's page it leaves out that match. See `paperworlds.live`."""
    request: Any = context.get("request")
    user = getattr(getattr(request, "user", None), "pk", None)
    if user is None:
        return ""
    on_screen = context.get("match")
    return f"todo:{user}.{on_screen.code}" if isinstance(on_screen, Match) else f"todo:{user}"


@register.filter(is_safe=True)
def page_title(title: SafeString, site: str = DEFAULT_NAME) -> str:
    words = " ".join(title.split())
    name = escape(site)
    return words if words.startswith(f"{name}:") else " · ".join(filter(None, [words, name]))


@register.simple_tag(takes_context=True)
def page_url(context: Context, number: int, param: str = "", anchor: str = "") -> str:
    query = context["request"].GET.copy()
    query[param or "page"] = str(number)
    return f"?{query.urlencode()}" + (f"#{anchor}" if anchor else "")
