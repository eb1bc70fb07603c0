from django.urls import include, path

from matches.views import clock_fit, lobby, match, seats

before_the_start = [
    path("", lobby.index, name="index"),
    path("new/", lobby.new, name="new"),
    path("now/", lobby.now, name="now"),
    path("clock-fit/", clock_fit.clock_fit, name="clock_fit"),
    path("<slug:code>/", seats.seat, name="seat"),
    path("<slug:code>/join/", seats.join, name="join"),
    path("<slug:code>/leave/", seats.leave, name="leave"),
]
on_the_board = [
    path("open/", match.open_record, name="open_record"),
    path("<slug:code>/", match.detail, name="detail"),
]

urlpatterns = [
    path("play/", include((before_the_start, "lobby"))),
    path("matches/", include((on_the_board, "matches"))),
]
