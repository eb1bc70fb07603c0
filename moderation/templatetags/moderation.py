from typing import NamedTuple

from django import template
from django.urls import NoReverseMatch, reverse

register = template.Library()

# The name that a page gives as `tab`, its label and its address.
TABS = [
    ("reports", "Reports", "moderation:reports"),
    ("things", "Find", "moderation:things"),
    ("log", "Log", "moderation:log"),
    ("settings", "Settings", "moderation:settings"),
    ("invitations", "Invitations", "moderation:invitations"),
    ("status", "Status", "site_status"),
]


class Tab(NamedTuple):
    name: str
    label: str
    url: str
    waiting: int = 0


@register.simple_tag
def site_tabs() -> list[Tab]:
    tabs = []
    for name, label, page in TABS:
        try:
            tabs.append(Tab(name, label, reverse(page)))
        except NoReverseMatch:
            continue
    return tabs
