from django.urls import path

from leagues.files import views

urlpatterns = [
    path("<int:pk>/files/", views.files, name="files"),
    path("<int:pk>/files/results/", views.ImportResults.as_view(), name="import_results"),
    path("<int:pk>/files/teams/", views.ImportTeams.as_view(), name="import_teams"),
    path("<int:pk>/files/<slug:what>.<str:extension>", views.export, name="export"),
]
