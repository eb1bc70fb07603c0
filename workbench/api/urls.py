from django.urls import path
from rest_framework.routers import SimpleRouter

from workbench.api import drafts, expansions, lab, league_tables, packs, sheets

router = SimpleRouter()
router.register("workbench/drafts", drafts.DraftViewSet)
router.register("workbench/runs", lab.TrialViewSet)

urlpatterns = [
    *router.urls,
    path("workbench/games/<slug:game>/figures/", lab.FiguresView.as_view()),
    path("workbench/games/<slug:game>/evidence/", lab.EvidenceView.as_view()),
    path("workbench/games/<slug:game>/expansions/", expansions.ExpansionsView.as_view()),
    path("workbench/games/<slug:game>/expansions/<slug:expansion>/add/", expansions.AddView.as_view()),
    path("workbench/games/<slug:game>/expansions/<slug:expansion>/retire/", expansions.RetireView.as_view()),
    path("games/<slug:game>/weapons/export.<str:extension>", sheets.WeaponExportView.as_view()),
    path("games/<slug:game>/weapons/import/", sheets.WeaponImportView.as_view()),
    path("games/<slug:game>/art/", packs.GalleryView.as_view()),
    path("games/<slug:game>/art/<slug:table>/<slug:row>/", packs.ArtView.as_view()),
    path("games/<slug:game>/pack/export.zip", packs.PackExportView.as_view()),
    path("games/<slug:game>/pack/import/", packs.PackImportView.as_view()),
    path("leagues/<int:pk>/tables/", league_tables.TablesView.as_view()),
    path("leagues/<int:pk>/tables/restore/", league_tables.RestoreView.as_view()),
    path("leagues/<int:pk>/tables/history/", league_tables.HistoryView.as_view()),
    path("leagues/<int:pk>/tables/history/<slug:table>/<int:revision>/revert/", league_tables.RevertView.as_view()),
]
