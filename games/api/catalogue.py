"""The games on offer, with everything that a client needs to set up a match."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics

from games.api.serializers import GAME_IN_PATH, GameSerializer
from games.queries.catalogue import book_or_404
from games.rules.registry import rulebooks
from games.rules.rulebook import Rulebook


class GamesView(generics.ListAPIView[Any]):
    serializer_class = GameSerializer

    def get_queryset(self) -> Any:
        return rulebooks()


@extend_schema(parameters=[GAME_IN_PATH])
class GameView(generics.RetrieveAPIView[Any]):
    serializer_class = GameSerializer

    def get_object(self) -> Rulebook:
        return book_or_404(self.kwargs["game"])
