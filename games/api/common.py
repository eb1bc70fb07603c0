"""What the routes about games share."""

from typing import Any, cast

from django.http import Http404
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS, IsAdminUser
from rest_framework.request import Request
from rest_framework.views import APIView

from games.rules.basics import Json, read
from games.rules.registry import GAMES, rulebook
from games.rules.rulebook import Rulebook
from games.table import Edits

GAME_IN_PATH = OpenApiParameter("game", str, OpenApiParameter.PATH, enum=GAMES)


def book_or_404(game: str) -> Rulebook:
    if game not in GAMES:
        raise Http404
    return rulebook(game)


def body_of(request: Request) -> Json:
    """For cells, which the tables check themselves. The parser lets in nothing but objects."""
    return cast(Json, request.data)


class AdminsOnly(IsAdminUser):
    message = "Only the site's admins may do that."


class AdminsWrite(AdminsOnly):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.method in SAFE_METHODS or super().has_permission(request, view)


class EditsField(serializers.DictField):
    """Table, then row, then column: `{"weapons": {"rifle": {"price": 70}}}`."""

    def to_internal_value(self, data: Any) -> Edits:
        return read(data, Edits, f"The value of {self.field_name}")


class DifferenceSerializer(serializers.Serializer[Any]):
    column = serializers.CharField()
    heading = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class ChangeSerializer(serializers.Serializer[Any]):
    table = serializers.CharField(source="table.key")
    row = serializers.CharField()
    name = serializers.CharField(source="label")
    before = serializers.DictField(allow_null=True)
    after = serializers.DictField()
    differences = DifferenceSerializer(many=True)


class ChangesSerializer(serializers.Serializer[Any]):
    changes = ChangeSerializer(many=True)
