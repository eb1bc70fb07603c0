from django.urls import path

from leagues.files import api

urlpatterns = [
    path("leagues/<int:pk>/results/import/", api.ResultsImportView.as_view()),
    path("leagues/<int:pk>/teams/import/", api.TeamsImportView.as_view()),
    path("leagues/<int:pk>/export/<slug:what>.<str:extension>", api.LeagueExportView.as_view()),
]
