from django.urls import path

from matches.lobby import seat_views, views

app_name = "lobby"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("now/", views.now, name="now"),
    path("<slug:code>/", seat_views.seat, name="seat"),
    path("<slug:code>/join/", seat_views.join, name="join"),
    path("<slug:code>/leave/", seat_views.leave, name="leave"),
]
