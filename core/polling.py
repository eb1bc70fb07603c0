"""Pages that keep themselves up to date. `parts/live.html` is the browser's half."""

from django.http import HttpRequest, HttpResponse


def not_modified(request: HttpRequest, version: str) -> HttpResponse | None:
    """The answer for a page that already shows `version`. It leaves the page alone, focus and all."""
    return HttpResponse(status=204) if request.headers.get("X-Seen") == version else None
