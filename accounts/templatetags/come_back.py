from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.template import Context
from django.urls import reverse

from core.pages import way_back

register = template.Library()


@register.simple_tag(takes_context=True)
def come_back(context: Context) -> str:
    """The query that brings someone back to this page once they have signed in or up."""
    # The page for a server error is drawn with no request.
    request = context.get("request")
    page = _page_to_return_to(request) if request else ""
    return f"?{urlencode({'next': page}, safe='/')}" if page else ""


def _page_to_return_to(request: HttpRequest) -> str:
    if request.path.startswith(reverse("account")):
        return way_back(request).get("next", "")
    # An address that took a form may have no page of its own, unless the form came from that same address.
    if request.method == "POST" and not request.headers.get("Referer", "").endswith(request.get_full_path()):
        return ""
    # From the front page, the lobby is the better place to arrive.
    return "" if request.path == "/" else request.get_full_path()
