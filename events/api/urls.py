from django.urls import include, path

from events.api import claims, events

league = [
    path("entries/<int:entry>/claim-link/", claims.EntryLink.as_view()),
    path("entries/<int:entry>/back-on-paper/", claims.BackOnPaper.as_view()),
    path("event/", events.OneEvent.as_view()),
    path("event/join/", events.Join.as_view()),
    path("event/check-ins/", events.CheckIns.as_view()),
    path("event/check-ins/<int:entry>/", events.OneCheckIn.as_view()),
    path("event/start-round/", events.StartRound.as_view()),
    path("event/clock/", events.Clock.as_view()),
    path("event/seat-latecomers/", events.SeatLatecomers.as_view()),
]

urlpatterns = [
    path("claims/<slug:token>/", claims.Claim.as_view()),
    path("events/", events.Events.as_view()),
    path("leagues/<int:pk>/", include(league)),
]
