from collections.abc import Callable

from django.http import HttpResponse
from django.urls import path

from workbench.access import staff_only
from workbench.views import art, drafts, expansions, lab, league_tables, packs, sheets, tables

PAGES: list[tuple[str, Callable[..., HttpResponse], str]] = [
    ("", tables.index, "index"),
    ("drafts/<int:pk>/", drafts.show, "draft"),
    ("drafts/<int:pk>/edit/", drafts.edit, "edit_draft"),
    ("drafts/<int:pk>/publish/", drafts.publish, "publish"),
    ("drafts/<int:pk>/catch-up/", drafts.catch_up, "catch_up"),
    ("drafts/<int:pk>/discard/", drafts.discard, "discard"),
    ("runs/<int:pk>/", lab.trial, "trial"),
    ("runs/<int:pk>/progress/", lab.progress, "progress"),
    ("runs/<int:pk>/cancel/", lab.cancel, "cancel"),
    ("<slug:game>/", tables.tables, "tables"),
    ("<slug:game>/figures/", tables.figures, "figures"),
    ("<slug:game>/history/", tables.history, "history"),
    ("<slug:game>/history/<slug:table>/<int:revision>/revert/", tables.revert_edit, "revert"),
    ("<slug:game>/restore/", tables.restore, "restore"),
    ("<slug:game>/expansions/", expansions.show, "expansions"),
    ("<slug:game>/expansions/<slug:expansion>/add/", expansions.add, "add_expansion"),
    ("<slug:game>/expansions/<slug:expansion>/retire/", expansions.retire, "retire_expansion"),
    ("<slug:game>/art/", art.show, "art"),
    ("<slug:game>/art/<slug:table>/<slug:row>/", art.change, "change_art"),
    ("<slug:game>/pack/", packs.show, "pack"),
    ("<slug:game>/pack.zip", packs.export, "export_pack"),
    ("<slug:game>/boards/", lab.boards, "boards"),
    ("<slug:game>/boards/<slug:slug>/", lab.board, "board"),
]

app_name = "workbench"
urlpatterns = [
    *(path(route, staff_only(view), name=name) for route, view, name in PAGES),
    path("<slug:game>/weapons.<str:extension>", staff_only(sheets.export_weapons), name="export_weapons"),
    path("<slug:game>/spreadsheet/", sheets.WeaponFiles.as_view(), name="weapon_files"),
]

# These are for a league's organisers, and sit among the pages of its desk.
league_pages = [
    path("", league_tables.edit, name="edit"),
    path("history/", league_tables.history, name="history"),
    path("history/<slug:table>/<int:revision>/revert/", league_tables.revert, name="revert"),
    path("restore/", league_tables.restore, name="restore"),
]
