"""The front page, and the list of games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from core.polling import not_modified
from games.rules.registry import rulebooks
from leagues.access import own_leagues
from paperworlds.queries.todo import todo_of, todo_version

LEAGUES_SHOWN = 6


# Becoming a guest changes the CSRF token, so Back must not bring up the page as it was.
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "pages/home.html", {"books": rulebooks()})
    items = todo_of(request.user)
    version = todo_version(items)
    context = {
        "books": rulebooks(),
        "version": version,
        "owed": [item for item in items if item.owed],
        "later": [item for item in items if not item.owed],
        "leagues": own_leagues(request.user).filter(archived=False)[:LEAGUES_SHOWN],
    }
    return not_modified(request, version) or render(request, "pages/home.html", context)


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/rules.html", {"books": rulebooks()})
