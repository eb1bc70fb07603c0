from django.urls import path

from players.views import history, pictures, players

app_name = "players"
urlpatterns = [
    # Nothing else may go straight under players/, where it would take a name from a player.
    path("players/<str:username>/", players.player, name="player"),
    path("players/<str:username>/block/", players.block, name="block"),
    path("players/<str:username>/unblock/", players.unblock, name="unblock"),
    path("players/<str:username>/picture.png", pictures.player, name="player_picture"),
    path("leagues/<int:pk>/all-time/", history.all_time, name="all_time"),
    path("leagues/<int:pk>/recap/", history.recap, name="recap"),
    path("leagues/<int:pk>/picture.png", pictures.league, name="league_picture"),
    path("leagues/<int:pk>/recap/picture.png", pictures.recap, name="recap_picture"),
    path("teams/<int:pk>/picture.png", pictures.team, name="team_picture"),
    path("matches/<slug:code>/picture.png", pictures.match, name="match_picture"),
]
