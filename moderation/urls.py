from django.urls import path

from moderation.views import complaints, site, status, things

app_name = "moderation"
urlpatterns = [
    path("about/", site.about, name="about"),
    path("site.webmanifest", site.manifest, name="manifest"),
    path("report/match/<slug:code>/", complaints.report_in_match, name="report_in_match"),
    path("report/<slug:kind>/<str:thing>/", complaints.report, name="report"),
    path("site/", complaints.reports, name="reports"),
    path("site/words/", complaints.words, name="words"),
    path("site/things/", things.things, name="things"),
    path("site/things/<slug:kind>/<int:thing>/", things.thing, name="thing"),
    path("site/log/", things.log, name="log"),
    path("site/settings/", site.settings, name="settings"),
    path("site/invitations/", site.invitations, name="invitations"),
    path("site/status/", status.status, name="status"),
    path("site/status/back-up/", status.back_up_now, name="back_up"),
]
