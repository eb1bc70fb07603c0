from django.contrib import admin
from django.templatetags.static import static
from django.urls import URLPattern, URLResolver, include, path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from games.rules.registry import GAMES
from paperworlds.views import account, home, rules
from paperworlds.views.health import healthz
from workbench.urls import league_pages

# A game's rules and kit may show the tables of a team, league or match, which the games app knows nothing of.
game_pages: list[URLPattern | URLResolver] = [
    path("<slug:game>/rules/", rules.rules, name="rules"),
    path("<slug:game>/print/", rules.print_and_play, name="print"),
    path("", include("games.urls")),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("rules/", home.rules, name="rules"),
    # Browsers ask for this on pages that name no icon, such as the admin's.
    path("favicon.ico", RedirectView.as_view(url=lazy(static, str)("img/logo.svg"))),
    path("accounts/export/", account.export, name="export_account"),
    path("accounts/delete/", account.delete, name="delete_account"),
    path("accounts/", include("accounts.urls")),
    path("games/", include((game_pages, "games"))),
    *(path(f"games/{game}/", include(f"games.{game}.urls")) for game in GAMES),
    path("teams/", include("teams.urls")),
    path("", include("matches.urls")),
    path("leagues/<int:pk>/desk/tables/", include((league_pages, "league_tables"))),
    path("leagues/", include("leagues.urls")),
    path("", include("tabletop.urls")),
    path("", include("events.urls")),
    path("", include("players.urls")),
    path("", include("campaigns.urls")),
    path("", include("lessons.urls")),
    path("", include("reviews.urls")),
    path("", include("moderation.urls")),
    path("", include("uploads.urls")),
    path("workbench/", include("workbench.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("paperworlds.api.urls")),
    path("healthz", healthz),
]
