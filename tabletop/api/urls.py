from django.urls import path

from tabletop.api import sheets

urlpatterns = [
    path("status-sheets/", sheets.Sheets.as_view()),
    path("status-sheets/<slug:sheet>/", sheets.OneSheet.as_view(), name="api-status-sheet"),
    path("status-sheets/<slug:sheet>/taps/", sheets.Taps.as_view()),
    path("status-sheets/<slug:sheet>/report/", sheets.Report.as_view()),
]
