from django.contrib import admin
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

from games.rules.registry import GAMES
from paperworlds.health import healthz


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    detail = "There is nothing at this address. Every API route ends with a slash."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


api: list[URLPattern | URLResolver] = [
    path("", include("accounts.api_urls")),
    path("", include("games.api_urls")),
    path("", include("teams.api_urls")),
    path("", include("matches.api_urls")),
    path("", include("leagues.api_urls")),
    path("", include("paperworlds.workbench.api_urls")),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("docs/", TemplateView.as_view(template_name="pages/api.html"), name="api-docs"),
    re_path("", no_such_route),
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("paperworlds.pages.urls")),
    path("accounts/", include("accounts.urls")),
    path("games/", include("paperworlds.reference.urls")),
    *(path(f"games/{game}/", include(f"games.{game}.urls")) for game in GAMES),
    path("teams/", include("teams.urls")),
    path("play/", include("matches.lobby.urls")),
    path("matches/", include("matches.urls")),
    path("leagues/", include("leagues.urls")),
    path("workbench/", include("paperworlds.workbench.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include(api)),
    path("healthz", healthz),
]
