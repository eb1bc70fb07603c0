"""Gear borrowed for a match."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from core.api.validation import validated
from matches.api.base import MatchRoutes
from matches.queries.loans import describe_loans
from matches.services.loans import set_wishes
from teams.queries.loans import MOST_PICKS, Pick, Wishes


class PickSerializer(serializers.Serializer):
    weapon = serializers.CharField(help_text="The slug of a weapon on sale.")
    counter = serializers.IntegerField(
        default=None, allow_null=True, help_text="Its carrier's number, from 1. Left out, whoever needs it most."
    )


class WishesSerializer(serializers.Serializer):
    picks = serializers.ListField(child=PickSerializer(), default=list, max_length=MOST_PICKS)
    fill = serializers.BooleanField(default=True, help_text="Spend the rest of the allowance as the computer would.")


class BorrowedSerializer(PickSerializer):
    picked = serializers.BooleanField()


class LoanSerializer(WishesSerializer):
    fielded = serializers.IntegerField(help_text="The value of the team's own gear in this match.")
    allowance = serializers.IntegerField()
    worth = serializers.IntegerField()
    borrowed = BorrowedSerializer(many=True)


class LoansSerializer(serializers.Serializer):
    blue = LoanSerializer(allow_null=True)
    red = LoanSerializer(allow_null=True)


class LoanRoutes(MatchRoutes):
    @extend_schema(responses=LoansSerializer)
    @action(["get"], detail=True)
    def loan(self, request: Request, id: str) -> Response:
        """What each side borrows. Both are null unless the match is in a league that lends gear."""
        return Response(describe_loans(self.get_object()))

    @extend_schema(request=WishesSerializer, responses=LoansSerializer)
    @loan.mapping.post
    def borrow(self, request: Request, id: str) -> Response:
        """Say what you want to borrow, in place of any earlier choice."""
        user, body = caller(request), validated(WishesSerializer, request)
        set_wishes(user, self.get_object(), Wishes(tuple(Pick(**pick) for pick in body["picks"]), body["fill"]))
        return Response(describe_loans(self.get_object()))
