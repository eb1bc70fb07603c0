"""Pages that keep themselves up to date. `parts/live.html` is the browser's half."""

from django.http import HttpRequest, HttpResponse


def not_modified(request: HttpRequest, version: str) -> HttpResponse | None:
    """The answer for a page that already shows `version`. It leaves the page alone, focus and all."""
    # A form inside the part that keeps itself up to date sends the header too, and must still be answered.
    unchanged = request.method != "POST" and request.headers.get("X-Seen") == version
    return HttpResponse(status=204) if unchanged else None
