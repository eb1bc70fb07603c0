from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import include, path

from leagues.access import find_league


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


def detail(request: HttpRequest, pk: int) -> HttpResponse:
    return render(request, "base.html", {"league": find_league(request.user, pk)})


app_name = "leagues"
urlpatterns = [
    path("", index, name="list"),
    path("<int:pk>/", detail, name="detail"),
    path("", include("leagues.files.urls")),
]
