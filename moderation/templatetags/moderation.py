from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.urls import reverse

from moderation.access import is_site_owner
from moderation.models import Kind
from moderation.queries.complaints import waiting
from moderation.queries.reportable import key_of

register = template.Library()

# The name that a page gives as `tab`, its label and its address.
TABS = [
    ("reports", "Reports", "moderation:reports"),
    ("things", "Find", "moderation:things"),
    ("log", "Log", "moderation:log"),
    ("settings", "Settings", "moderation:settings"),
    ("invitations", "Invitations", "moderation:invitations"),
    ("status", "Status", "moderation:status"),
]


class Tab(NamedTuple):
    name: str
    label: str
    url: str
    waiting: int = 0


@register.simple_tag
def site_tabs() -> list[Tab]:
    counts = {"reports": waiting().count()}
    return [Tab(name, label, reverse(page), counts.get(name, 0)) for name, label, page in TABS]


@register.inclusion_tag("moderation/parts/report_link.html", takes_context=True)
def report_link(context: Context, kind: str, row: Any, what: str = "") -> dict[str, str]:
    """The site's owner is led straight to where they can act. A comment is out of their reach until it is reported."""
    request = context["request"]
    if is_site_owner(request.user) and kind != Kind.COMMENT:
        return {"url": reverse("moderation:thing", args=[kind, row.pk]), "label": f"Moderate {what}"}
    if getattr(row, "hidden", False):
        return {}
    query = {"next": request.get_full_path()}
    if invitation := request.resolver_match.kwargs.get("key"):
        query["invitation"] = invitation
    return {"url": reverse("moderation:report", args=[kind, key_of(kind, row)], query=query), "label": f"Report {what}"}
