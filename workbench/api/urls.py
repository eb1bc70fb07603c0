from django.urls import path
from rest_framework.routers import SimpleRouter

from workbench.api import drafts, lab, sheets

router = SimpleRouter()
router.register("workbench/drafts", drafts.DraftViewSet)
router.register("workbench/runs", lab.TrialViewSet)

urlpatterns = [
    *router.urls,
    path("workbench/games/<slug:game>/figures/", lab.FiguresView.as_view()),
    path("workbench/games/<slug:game>/evidence/", lab.EvidenceView.as_view()),
    path("games/<slug:game>/weapons/export.<str:extension>", sheets.WeaponExportView.as_view()),
    path("games/<slug:game>/weapons/import/", sheets.WeaponImportView.as_view()),
]
