"""The optional weapons and gear that come with the site. They are for admins."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import AdminsOnly, caller
from games.api.serializers import GAME_IN_PATH
from games.queries.catalogue import book_or_404
from workbench.api.serializers import DraftSerializer
from workbench.queries.expansions import State, stocks
from workbench.services.expansions import draft_adding, draft_retiring


class ExpansionItemSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="weapon.slug")
    cells = serializers.DictField(help_text="The row that it adds to the weapon table.")
    state = serializers.CharField(help_text=f"One of: {', '.join(get_args(State))}.")


class ExpansionSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="expansion.slug")
    name = serializers.CharField(source="expansion.name")
    blurb = serializers.CharField(source="expansion.blurb")
    items = ExpansionItemSerializer(many=True)


@extend_schema(parameters=[GAME_IN_PATH])
class ExpansionsView(generics.ListAPIView[Any]):
    """An item is `taken` if another row has its name or its slug. Adding the expansion leaves that row alone."""

    permission_classes = [AdminsOnly]
    serializer_class = ExpansionSerializer

    def get_queryset(self) -> Any:
        return stocks(book_or_404(self.kwargs["game"]).slug)


@extend_schema(parameters=[GAME_IN_PATH], request=None, responses={201: DraftSerializer})
class AddView(APIView):
    permission_classes = [AdminsOnly]

    def post(self, request: Request, game: str, expansion: str) -> Response:
        """Start a draft that puts the expansion on sale."""
        draft = draft_adding(caller(request), book_or_404(game).slug, expansion)
        return Response(DraftSerializer(draft).data, status=201)


@extend_schema(parameters=[GAME_IN_PATH], request=None, responses={201: DraftSerializer})
class RetireView(APIView):
    permission_classes = [AdminsOnly]

    def post(self, request: Request, game: str, expansion: str) -> Response:
        """Start a draft that takes the expansion off sale. Teams keep what they own."""
        draft = draft_retiring(caller(request), book_or_404(game).slug, expansion)
        return Response(DraftSerializer(draft).data, status=201)
