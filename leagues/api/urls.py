from django.urls import include, path

from leagues.api import entries, games, leagues, sheets, standings

league = [
    path("", leagues.OneLeague.as_view()),
    path("organisers/", leagues.Organisers.as_view()),
    path("organisers/<str:username>/", leagues.OneOrganiser.as_view()),
    path("renew-links/", leagues.RenewLinks.as_view()),
    path("seasons/", leagues.Seasons.as_view()),
    path("start/", leagues.Start.as_view()),
    path("end/", leagues.End.as_view()),
    path("log/", leagues.Log.as_view()),
    path("entries/", entries.Entries.as_view()),
    path("kept-teams/", entries.KeptTeams.as_view()),
    path("seeding/", entries.Seeding.as_view()),
    path("entries/<int:entry>/approve/", entries.Approve.as_view()),
    path("entries/<int:entry>/withdraw/", entries.Withdraw.as_view()),
    path("entries/<int:entry>/replace/", entries.Replace.as_view()),
    path("entries/<int:entry>/money/", entries.Adjust.as_view()),
    path("rounds/", games.Rounds.as_view()),
    path("rounds/<int:round>/deadline/", games.Deadline.as_view()),
    path("fixtures/", games.Fixtures.as_view()),
    path("fixtures/<int:fixture>/play/", games.Play.as_view()),
    path("fixtures/<int:fixture>/forfeit/", games.Forfeit.as_view()),
    path("fixtures/<int:fixture>/call-off/", games.CallOff.as_view()),
    path("challenges/", games.Challenges.as_view()),
    path("results/", games.Results.as_view()),
    path("results/<int:result>/correction/", games.Correct.as_view()),
    path("reports/", games.Reports.as_view()),
    path("reports/<int:report>/confirm/", games.Confirm.as_view()),
    path("reports/<int:report>/reject/", games.Reject.as_view()),
    path("results/import/", sheets.ResultsImportView.as_view()),
    path("teams/import/", sheets.TeamsImportView.as_view()),
    path("export/<slug:what>.<str:extension>", sheets.LeagueExportView.as_view()),
    path("standings/", standings.StandingsView.as_view()),
    path("cross-table/", standings.CrossTable.as_view()),
    path("ratings/", standings.Ratings.as_view()),
    path("money/", standings.Money.as_view()),
    path("bracket/", standings.Bracket.as_view()),
    path("holdups/", standings.Holdups.as_view()),
]

urlpatterns = [
    path("leagues/", leagues.Leagues.as_view()),
    path("leagues/<int:pk>/", include(league)),
]
