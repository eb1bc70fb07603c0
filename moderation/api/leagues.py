"""A league's own route. It is here because the site's owner may use it on any league, and that goes in their log."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, Serializer

from core.api.validation import body_of, validated
from core.refusals import Forbidden
from leagues.access import is_organiser
from leagues.api.leagues import LeagueDetailSerializer, OneLeague, describe
from leagues.api.serializers.bodies import SettingsChangeSerializer
from leagues.services.archiving import delete_league
from moderation.access import is_site_owner
from moderation.models import Act, Kind
from moderation.queries.things import find_thing
from moderation.services.acts import moderate


class OwnersChangeSerializer(Serializer[Any]):
    name = CharField(required=False)
    public = BooleanField(required=False)
    reason = CharField(default="", allow_blank=True)


class AnyLeague(OneLeague):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if request.method in ("PATCH", "DELETE") and is_site_owner(request.user):
            GenericAPIView.initial(self, request, *args, **kwargs)
            self.league = find_thing(Kind.LEAGUE, kwargs["pk"]).row
            self.season = self.league.season
        else:
            super().initial(request, *args, **kwargs)

    @extend_schema(request=SettingsChangeSerializer, responses=LeagueDetailSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """For its organisers. The site's owner may send `name`, and `public` to hide it or to stop hiding it."""
        if is_organiser(request.user, self.league):
            return super().patch(request, pk)
        if body_of(request).keys() - OwnersChangeSerializer().fields.keys():
            raise Forbidden("not_organiser", "The site's owner may change `name` and `public`, but nothing else.")
        given = validated(OwnersChangeSerializer, request)
        with transaction.atomic():
            if given.get("name", self.league.name) != self.league.name:
                moderate(self.user, Kind.LEAGUE, pk, Act.RENAME, name=given["name"], reason=given["reason"])
            if given.get("public") == self.league.hidden:
                moderate(self.user, Kind.LEAGUE, pk, Act.SHOW if given["public"] else Act.HIDE, reason=given["reason"])
        self.league.refresh_from_db()
        return describe(request, self.league.season)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Its organisers may while nothing has been played, and the site's owner always. Ledgers stay whole."""
        if is_site_owner(request.user):
            moderate(self.user, Kind.LEAGUE, pk, Act.DELETE)
        else:
            delete_league(self.user, self.league)
        return Response(status=204)
