from django.urls import include, path

from events.views import claims, event, next_game, organiser, player, screen

league = [
    path("event/", event.event, name="event"),
    path("event/act/", player.act, name="player_act"),
    path("event/next-game/", next_game.next_game, name="next_game"),
    path("screen/", screen.screen, name="screen"),
    path("desk/event/", organiser.act, name="organiser_act"),
    path("desk/poster/", screen.poster, name="poster"),
    path("desk/slips/", claims.slips, name="slips"),
    path("desk/teams/<int:entry>/claim-link/", claims.manage_link, name="claim_link"),
]

app_name = "events"
urlpatterns = [
    path("claim/<slug:token>/", claims.claim, name="claim"),
    path("leagues/new/event/", event.new, name="new"),
    path("leagues/join/<slug:key>/event/", event.invitation, name="invitation"),
    path("leagues/<int:pk>/", include(league)),
]
