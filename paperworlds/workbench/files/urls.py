from django.urls import path

from paperworlds.workbench.access import staff_only
from paperworlds.workbench.files import views

urlpatterns = [
    path("<slug:game>/weapons.<str:extension>", staff_only(views.export_weapons), name="export_weapons"),
    path("<slug:game>/spreadsheet/", views.WeaponFiles.as_view(), name="weapon_files"),
]
