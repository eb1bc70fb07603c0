from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, Serializer

from core.api.validation import validated
from leagues.api.base import LeagueView
from leagues.api.leagues import LeagueDetailSerializer, describe
from leagues.services.archiving import archive_league


class LeagueArchivingSerializer(Serializer[Any]):
    archived = BooleanField(default=True, help_text="With false, it is brought back.")
    end_season = BooleanField(default=False, help_text="Needed while a season is running, which then ends as it is.")


class Archive(LeagueView):
    @extend_schema(request=LeagueArchivingSerializer, responses=LeagueDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Take the league off every list and stop it from changing, or bring it back."""
        archive_league(self.user, self.league, **validated(LeagueArchivingSerializer, request))
        return describe(request, self.league.season)
