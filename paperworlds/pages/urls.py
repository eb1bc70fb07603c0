"""Pages and routes that span several apps."""

from django.templatetags.static import static
from django.urls import path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from paperworlds.pages import api, views

urlpatterns = [
    path("", views.home, name="home"),
    path("rules/", views.rules, name="rules"),
    path("accounts/export/", views.export, name="export_account"),
    path("accounts/delete/", views.delete, name="delete_account"),
    path("api/v1/account/export/", api.ExportView.as_view()),
    path("api/v1/account/delete/", api.DeletionView.as_view()),
    # Browsers ask for this on pages that name no icon, such as the admin's.
    path("favicon.ico", RedirectView.as_view(url=lazy(static, str)("img/logo.svg"))),
]
