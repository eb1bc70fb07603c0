from django.urls import path

from tabletop import views

app_name = "tabletop"
urlpatterns = [
    path("at-the-table/", views.new, name="new"),
    path("at-the-table/delete/", views.delete, name="delete"),
    path("at-the-table/fixtures/<int:fixture>/", views.for_fixture, name="fixture"),
    path("at-the-table/leagues/<int:pk>/", views.challenge, name="challenge"),
    path("at-the-table/<slug:sheet>/", views.status_sheet, name="sheet"),
]
