"""What the pages of any app ask of a request."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme


def posted(request: HttpRequest, button: str = "") -> QueryDict | None:
    """The form data, if this is a POST. On a page with several forms, `button` is the value of one's `do` button."""
    return request.POST if request.method == "POST" and request.POST.get("do", "") == button else None


def page_of(request: HttpRequest, rows: Any, size: int, default: int = 1) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page", default))


def posted_number(request: HttpRequest, name: str) -> int:
    """An id or a seed. Anything that is not one reads as 0, which matches nothing."""
    text = request.POST.get(name, "").strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else 0


def way_back(request: HttpRequest) -> dict[str, str]:
    """The page that sent the player here, such as an invitation, as a query to pass along."""
    page = request.GET.get("next", "")
    return {"next": page} if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else {}
