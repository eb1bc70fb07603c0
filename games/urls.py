"""Included by `paperworlds.urls`, which adds the pages that depend on a team, league or match."""

from django.urls import path

from games.views import boards

urlpatterns = [
    path("<slug:game>/boards/<slug:slug>/", boards.board_page, name="board"),
    path("<slug:game>/boards/<slug:slug>/shelve/", boards.shelve, name="shelve"),
]
