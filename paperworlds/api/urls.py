from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

from paperworlds.api import account, todo

APPS = (
    *("accounts", "games", "teams", "matches", "leagues", "workbench", "tabletop", "events", "players"),
    *("campaigns", "lessons", "reviews", "moderation"),
)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    detail = "There is nothing at this address. Every API route ends with a slash."
    return JsonResponse({"code": "not_found", "detail": detail}, status=404)


urlpatterns: list[URLPattern | URLResolver] = [
    path("account/export/", account.ExportView.as_view()),
    path("account/todo/", todo.TodoView.as_view()),
    path("account/delete/", account.DeletionView.as_view()),
    *(path("", include(f"{app}.api.urls")) for app in APPS),
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("docs/", TemplateView.as_view(template_name="pages/api.html"), name="api-docs"),
    re_path("", no_such_route),
]
