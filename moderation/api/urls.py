from django.urls import path

from moderation.api import complaints, leagues, site, status, things

urlpatterns = [
    path("leagues/<int:pk>/", leagues.AnyLeague.as_view()),
    path("site/", site.Site.as_view()),
    path("site/logo/", site.Logo.as_view()),
    path("site/invitations/", site.Invitations.as_view()),
    path("site/invitations/<int:invitation>/", site.OneInvitation.as_view()),
    path("site/reports/", complaints.Reports.as_view()),
    path("site/reports/<int:complaint>/dismiss/", complaints.Dismiss.as_view()),
    path("site/things/<slug:kind>/", things.Things.as_view()),
    path("site/things/<slug:kind>/<int:thing>/", things.OneThing.as_view()),
    path("site/status/", status.SiteStatus.as_view()),
    path("site/backups/", status.SiteBackups.as_view()),
    path("site/log/", things.Log.as_view()),
    path("site/words/", complaints.Words.as_view()),
    path("site/words/<int:word>/read/", complaints.ReadWords.as_view()),
]
