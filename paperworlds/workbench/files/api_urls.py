from django.urls import path

from paperworlds.workbench.files import api

urlpatterns = [
    path("games/<slug:game>/weapons/export.<str:extension>", api.WeaponExportView.as_view()),
    path("games/<slug:game>/weapons/import/", api.WeaponImportView.as_view()),
]
