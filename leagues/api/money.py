"""A game's money presets, and the gear lent for a fixture on paper."""

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.money import money_presets
from games.rules.basics import SIDES
from leagues.api.base import LeagueView
from leagues.queries.loans import paper_loans
from matches.api.loans import LoansSerializer
from matches.queries.loans import describe_loan


class MoneyPresetSerializer(serializers.Serializer):
    slug = serializers.CharField()
    name = serializers.CharField()
    blurb = serializers.CharField()
    losers_grant = serializers.IntegerField()
    purse = serializers.IntegerField()
    gear_loan = serializers.IntegerField()
    leader_wins_title = serializers.IntegerField(help_text="A percentage of simulated seasons.")
    win_pays = serializers.IntegerField()
    loss_pays = serializers.IntegerField()


class MoneyPresetsSerializer(serializers.Serializer):
    presets = MoneyPresetSerializer(many=True)
    basis = serializers.CharField(help_text="How the figures were found.")


class Presets(LeagueView):
    @extend_schema(responses=MoneyPresetsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """What the league's `money_preset` may be, and what each does."""
        return Response(MoneyPresetsSerializer(msgspec.to_builtins(money_presets(self.league.game))).data)


class FixtureLoan(LeagueView):
    @extend_schema(responses=LoansSerializer)
    def get(self, request: Request, pk: int, fixture: int) -> Response:
        """What each side may borrow if the fixture is played on paper, with the teams' latest loadouts."""
        loans = dict(zip(SIDES, map(describe_loan, paper_loans(self.fixture(fixture))), strict=False))
        return Response({side: loans.get(side) for side in SIDES})
