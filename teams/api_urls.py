from django.urls import path
from rest_framework.routers import SimpleRouter

from teams.api import TeamViewSet
from teams.exports import TeamExport

router = SimpleRouter()
router.register("teams", TeamViewSet, "api-team")
urlpatterns = [*router.urls, path("teams/<int:pk>/export.<str:extension>", TeamExport.as_view())]
