"""Finding a match, and taking a seat in one."""

import re

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from accounts.models import User
from core.api.validation import validated
from core.refusals import Refusal
from matches.access import offered_to, played_by
from matches.api import serializers
from matches.api.base import MatchRoutes
from matches.api.serializers import MatchSerializer
from matches.clocks import TimeControl
from matches.models import Match
from matches.queries import lists
from matches.queries.payloads import describe, outline
from matches.services import arriving, quick_play, seating
from teams.access import may_see_team
from teams.models import Team
from teams.queries.loadouts import Carried


class SeatRoutes(MatchRoutes):
    @extend_schema(
        parameters=[serializers.MatchFilterSerializer], responses=serializers.MatchOutlineSerializer(many=True)
    )
    def list(self, request: Request) -> Response:
        """Listed matches, those of the leagues that the caller may see, and the caller's own, newest first."""
        query = validated(serializers.MatchFilterSerializer, request)
        if query["mine"]:
            matches = lists.most_urgent_first(caller(request))
        else:
            matches = lists.listing().filter(offered_to(request.user) | played_by(request.user))
        if "status" in query:
            matches = matches.filter(status=query["status"])
        if "team" in query:
            matches = matches.filter(seats__team=query["team"])
        return self.get_paginated_response([outline(match) for match in self.paginate_queryset(matches) or []])

    def retrieve(self, request: Request, id: str) -> Response:
        return Response(describe(self.get_object(), request.user.pk))

    @extend_schema(request=serializers.NewMatchSerializer, responses={201: MatchSerializer})
    @transaction.atomic
    def create(self, request: Request) -> Response:
        user, body = caller(request), validated(serializers.NewMatchSerializer, request)
        team, seed, listed = _team(user, body.pop("team")), body.pop("seed"), body.pop("listed")
        body["clock"] = TimeControl.of(body["clock"])
        if level := body.pop("computer", None):
            return self.answer(quick_play.play_computer(user, team, level, seed=seed, **body), 201)
        return self.answer(seating.open_match(user, team, seed=seed, listed=listed, **body), 201)

    @extend_schema(request=serializers.JoinSerializer)
    @action(["post"], detail=True)
    def join(self, request: Request, id: str) -> Response:
        user, body = caller(request), validated(serializers.JoinSerializer, request)
        return self.answer(seating.join(user, self.get_object(), _team(user, body["team"]), body["seed"]))

    @extend_schema(request=serializers.ReadySerializer)
    @action(["post"], detail=True)
    def ready(self, request: Request, id: str) -> Response:
        """The match starts when both sides are ready."""
        user, match, body = caller(request), self.get_object(), validated(serializers.ReadySerializer, request)
        loadouts = None if body.get("loadout") is None else _by_side(match, user.pk, body["loadout"])
        return self.answer(seating.ready(user, match, loadouts, body["seed"], opponent_money=body["opponent_money"]))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def arrive(self, request: Request, id: str) -> Response:
        """Say that you are at the board of a match that started without you. Making a move says so too."""
        match = self.get_object()
        arriving.arrive(caller(request), match)
        return self.answer(match)

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def leave(self, request: Request, id: str) -> Response:
        """Leave, at no cost, a match that has not started."""
        return self.answer(seating.leave(caller(request), self.get_object()))

    @extend_schema(request=None)
    @action(["post"], detail=True)
    def rematch(self, request: Request, id: str) -> Response:
        """Answers with the new match, which is the same one for both players."""
        return self.answer(quick_play.rematch(caller(request), self.get_object()))


def _team(user: User, pk: int) -> Team:
    team = Team.objects.filter(pk=pk).first()
    if team and may_see_team(user, team):
        return team
    raise Refusal("no_such_team", "There is no such team.")


def _by_side(match: Match, user: int, loadout: dict[str, list[int]]) -> dict[str, Carried]:
    sides: dict[str, Carried] = {seat.side: [] for seat in match.seats.all() if seat.user_id == user}
    for piece, gear in loadout.items():
        named = re.fullmatch(r"([br])([1-9][0-9]?)", piece)
        if not named:
            raise Refusal("bad_loadout", "A loadout names Blue's pieces b1, b2 and so on, and Red's r1, r2 and so on.")
        carried = sides.setdefault("blue" if named[1] == "b" else "red", [])
        carried += ([] for _ in range(int(named[2]) - len(carried)))
        carried[int(named[2]) - 1] = gear
    return sides
