from django.urls import include, path
from rest_framework.routers import SimpleRouter

from games.api import boards, catalogue, effects, tables, weapons

router = SimpleRouter()
router.register("weapons", weapons.WeaponViewSet)

one_game = [
    path("", catalogue.GameView.as_view()),
    path("tables/", tables.TablesView.as_view()),
    path("tables/restore/", tables.RestoreView.as_view()),
    path("tables/<slug:table>/<slug:row>/", tables.RowView.as_view()),
    path("history/", tables.HistoryView.as_view()),
    path("history/<slug:table>/<int:revision>/revert/", tables.RevertView.as_view()),
    path("boards/", boards.BoardsView.as_view()),
    path("boards/check/", boards.CheckBoardView.as_view()),
    path("boards/<slug:slug>/", boards.BoardView.as_view()),
]

urlpatterns = [
    *router.urls,
    path("effects/", effects.EffectsView.as_view()),
    path("games/", catalogue.GamesView.as_view()),
    path("games/<slug:game>/", include(one_game)),
]
