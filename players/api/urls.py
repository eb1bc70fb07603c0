from django.urls import path

from players.api import history, players

urlpatterns = [
    path("players/<str:username>/", players.PlayerView.as_view()),
    path("players/<str:username>/challenge/", players.ChallengeView.as_view()),
    path("players/<str:username>/block/", players.BlockView.as_view()),
    path("account/blocks/", players.BlockList.as_view()),
    path("account/challenges/", players.ChallengeList.as_view()),
    path("teams/<int:pk>/honours/", players.TeamHonours.as_view()),
    path("leagues/<int:pk>/all-time/", history.AllTimeView.as_view()),
    path("leagues/<int:pk>/recap/", history.RecapView.as_view()),
]
