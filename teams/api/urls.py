from django.urls import path
from rest_framework.routers import SimpleRouter

from teams.api.sheets import TeamExport
from teams.api.teams import TeamViewSet

router = SimpleRouter()
router.register("teams", TeamViewSet, "api-team")
urlpatterns = [*router.urls, path("teams/<int:pk>/export.<str:extension>", TeamExport.as_view())]
