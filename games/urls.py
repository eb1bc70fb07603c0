"""Included by `paperworlds.reference.urls`, which adds the pages that depend on a team, league or match."""

from django.urls import path

from games import views

urlpatterns = [
    path("<slug:game>/boards/<slug:slug>/", views.board_page, name="board"),
    path("<slug:game>/boards/<slug:slug>/shelve/", views.shelve, name="shelve"),
]
