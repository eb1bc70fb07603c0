"""Maps and fields: the shipped ones, the public ones and the caller's own."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from core.api.validation import validated
from core.rate_limits import limit
from games.api.serializers import GAME_IN_PATH, BoardSerializer, LayoutSerializer, VerdictSerializer
from games.queries.boards import board_or_404, boards_for
from games.queries.catalogue import book_or_404
from games.rules.errors import RuleError
from games.rules.rulebook import Board
from games.services import check_new_board, save_board


@extend_schema(parameters=[GAME_IN_PATH], tags=["boards"])
class BoardsView(generics.ListCreateAPIView[Any]):
    serializer_class = BoardSerializer

    def get_queryset(self) -> Any:
        return boards_for(book_or_404(self.kwargs["game"]).slug, self.request.user)

    def perform_create(self, serializer: serializers.BaseSerializer[Any]) -> None:
        game = book_or_404(self.kwargs["game"]).slug
        serializer.instance = save_board(caller(self.request), game, **serializer.validated_data)


@extend_schema(parameters=[GAME_IN_PATH], tags=["boards"])
class BoardView(generics.RetrieveAPIView[Any]):
    """Anyone who knows a board's slug may read it, since a challenge or league may use it."""

    serializer_class = BoardSerializer

    def get_object(self) -> Board:
        return board_or_404(book_or_404(self.kwargs["game"]), self.kwargs["slug"])


@extend_schema(parameters=[GAME_IN_PATH], tags=["boards"], request=LayoutSerializer, responses=VerdictSerializer)
class CheckBoardView(APIView):
    def post(self, request: Request, game: str) -> Response:
        """Whether a layout could be saved. Nothing is."""
        book = book_or_404(game)
        limit("action", request.user.pk)
        try:
            check_new_board(book.slug, validated(LayoutSerializer, request)["layout"])
        except RuleError as error:
            return Response({"playable": False, "detail": str(error)})
        return Response({"playable": True, "detail": ""})
