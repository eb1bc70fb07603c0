"""Status sheets over HTTP. The page uses these routes too."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from core.api.validation import validated
from core.rate_limits import address, limit
from core.refusals import Refusal
from games.rules.basics import SIDES
from tabletop.access import find_fixture, find_opponent, find_sheet
from tabletop.api import serializers
from tabletop.models import Sheet
from tabletop.queries.payloads import describe, outline
from tabletop.queries.sheets import sheets_of
from tabletop.services.challenges import open_challenge_sheet
from tabletop.services.sheets import delete_sheet, open_fixture_sheet, open_sheet, report_sheet
from tabletop.services.taps import tap_sheet

WHOLE = serializers.StatusSheetSerializer


class SheetView(GenericAPIView[Any]):
    queryset = Sheet.objects.none()

    def answer(self, code: str, since: int = 0, status: int = 200) -> Response:
        user = self.request.user
        return Response(describe(find_sheet(user, code), user, since), status=status)


class Sheets(SheetView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=serializers.SheetOutlineSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The sheets that the caller opened or plays on, newest first."""
        page = self.paginate_queryset(sheets_of(caller(request))) or []
        return self.get_paginated_response([outline(sheet) for sheet in page])

    @extend_schema(request=serializers.NewSheetSerializer, responses={201: WHOLE})
    def post(self, request: Request) -> Response:
        """Open a sheet for a `game` with no league, or get the one sheet of a `fixture` or against an `opponent`."""
        user, body = caller(request), validated(serializers.NewSheetSerializer, request)
        if "fixture" in body:
            sheet = open_fixture_sheet(user, find_fixture(user, body["fixture"]))
        elif "opponent" in body:
            sheet = open_challenge_sheet(user, find_opponent(user, body["opponent"]))
        elif "game" in body:
            sheet = open_sheet(
                user, body["game"], body.get("options", {}), {side: body.get(side, {}) for side in SIDES}
            )
        else:
            raise Refusal("invalid", "Give a game, a fixture or an opponent.")
        return self.answer(sheet.code, status=201)


class OneSheet(SheetView):
    @extend_schema(parameters=[serializers.SheetSinceSerializer], responses=WHOLE)
    def get(self, request: Request, sheet: str) -> Response:
        return self.answer(sheet, **validated(serializers.SheetSinceSerializer, request))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, sheet: str) -> Response:
        """Delete a sheet that the caller opened with no league, or call off a challenge that has not begun."""
        delete_sheet(caller(request), find_sheet(request.user, sheet))
        return Response(status=204)


class Taps(SheetView):
    # The second phone of a game with no league has only the address.
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.SheetTapSerializer, responses=WHOLE)
    def post(self, request: Request, sheet: str) -> Response:
        """Write on the sheet. The answer's log holds the lines after `seq`."""
        found = find_sheet(request.user, sheet)
        body = validated(serializers.SheetTapSerializer, request)
        limit("action", request.user.pk or address(request))
        tap_sheet(request.user, found, **body)
        return self.answer(sheet, body["seq"])


class Report(SheetView):
    @extend_schema(request=serializers.SheetSeenSerializer, responses=WHOLE)
    def post(self, request: Request, sheet: str) -> Response:
        """Report a finished league game, for the opponent to confirm."""
        found = find_sheet(request.user, sheet)
        seq = validated(serializers.SheetSeenSerializer, request)["seq"]
        report_sheet(caller(request), found, seq)
        return self.answer(sheet, seq)
