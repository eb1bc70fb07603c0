from django.urls import include, path

from paperworlds.reference import views

app_name = "games"
urlpatterns = [
    path("<slug:game>/rules/", views.rules, name="rules"),
    path("<slug:game>/print/", views.print_and_play, name="print"),
    path("", include("games.urls")),
]
