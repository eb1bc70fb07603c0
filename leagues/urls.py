from django.urls import include, path

from leagues.views import acts, desk, desk_teams, directory, games, season, sheets, statistics, webhooks

league = [
    path("", season.standings, name="detail"),
    path("fixtures/", season.fixtures, name="fixtures"),
    path("bracket/", season.bracket, name="bracket"),
    path("results/", season.results, name="results"),
    path("log/", season.log, name="log"),
    path("about/", season.about, name="about"),
    path("cross-table/", statistics.cross_table, name="cross_table"),
    path("money/", statistics.money, name="money"),
    path("ratings/", statistics.ratings, name="ratings"),
    path("enter/", directory.enter, name="enter"),
    path("leave/", directory.leave, name="leave"),
    path("challenge/", games.challenge, name="challenge"),
    path("fixtures/<int:fixture>/", games.fixture_page, name="fixture"),
    path("fixtures/<int:fixture>/play/", games.play, name="play"),
    path("results/new/", games.paper_game, name="paper_game"),
    path("results/<int:result>/", games.correction, name="correction"),
    path("reports/<int:report>/", games.answer_report, name="answer_report"),
    path("files/", sheets.files, name="files"),
    path("files/results/", sheets.ImportResults.as_view(), name="import_results"),
    path("files/season/", sheets.ImportSeason.as_view(), name="import_season"),
    path("files/teams/", sheets.ImportTeams.as_view(), name="import_teams"),
    path("files/<slug:what>.<str:extension>", sheets.export, name="export"),
    path("desk/", desk.overview, name="desk"),
    path("desk/deadlines/", desk.rounds, name="deadlines"),
    path("desk/pairings/", desk.review, name="pairings"),
    path("desk/acts/<int:act>/", acts.take_back, name="take_back"),
    path("desk/settings/", desk.settings, name="settings"),
    path("desk/organisers/", desk.people, name="people"),
    path("desk/webhooks/", webhooks.webhooks, name="webhooks"),
    path("desk/webhooks/<int:webhook>/", webhooks.change, name="change_webhook"),
    path("desk/teams/", desk_teams.teams, name="teams"),
    path("desk/teams/<int:entry>/", desk_teams.team, name="team"),
    path("desk/teams/<int:entry>/vet/", desk_teams.vet, name="vet"),
]

app_name = "leagues"
urlpatterns = [
    path("", directory.index, name="list"),
    path("new/", directory.new, name="new"),
    path("join/<slug:key>/", directory.invitation, name="invitation"),
    path("calendar/<slug:key>.ics", season.calendar, name="calendar"),
    path("<int:pk>/", include(league)),
]
