"""What waits for the caller."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, Serializer

from accounts.access import caller
from accounts.models import User
from leagues.api.base import WidePagination
from paperworlds.queries.todo import todo_of
from paperworlds.queries.todo.item import KINDS


class TodoSerializer(Serializer[Any]):
    kind = CharField(help_text=f"One of {', '.join(KINDS)}. Pass over any that you do not know.")
    title = CharField()
    detail = CharField()
    url = CharField(help_text="The page on which it is dealt with.")
    owed = BooleanField(help_text="False for what keeps nobody waiting yet, which the header does not count.")
    due = DateTimeField(allow_null=True)
    at = DateTimeField(allow_null=True, help_text="The time that is agreed or proposed for the game.")
    nudged = BooleanField()
    comment = CharField(help_text="A fixture's last comment with its author, unless that is you, or an announcement.")
    game = CharField()
    league = IntegerField(source="league.pk", allow_null=True)
    match = CharField(source="ids.match", allow_null=True)
    fixture = IntegerField(source="ids.fixture", allow_null=True)
    report = IntegerField(source="ids.report", allow_null=True)
    entry = IntegerField(source="ids.entry", allow_null=True)
    round = IntegerField(source="ids.round", allow_null=True)
    time = IntegerField(source="ids.time", allow_null=True)
    announcement = IntegerField(source="ids.announcement", allow_null=True)


class TodoView(GenericAPIView[Any]):
    permission_classes = (IsAuthenticated,)
    pagination_class = WidePagination
    queryset = User.objects.none()

    @extend_schema(summary="What waits for you, most pressing first", responses=TodoSerializer(many=True))
    def get(self, request: Request) -> Response:
        items: Any = todo_of(caller(request))
        return self.get_paginated_response(TodoSerializer(self.paginate_queryset(items), many=True).data)
