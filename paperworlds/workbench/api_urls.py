from django.urls import include, path
from rest_framework.routers import SimpleRouter

from paperworlds.workbench.api import views

router = SimpleRouter()
router.register("workbench/drafts", views.DraftViewSet)
router.register("workbench/runs", views.TrialViewSet)

urlpatterns = [
    *router.urls,
    path("workbench/games/<slug:game>/figures/", views.FiguresView.as_view()),
    path("workbench/games/<slug:game>/evidence/", views.EvidenceView.as_view()),
    path("", include("paperworlds.workbench.files.api_urls")),
]
