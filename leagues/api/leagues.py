"""Leagues themselves: settings, organisers, seasons and the log."""

from typing import Any, cast

from django.db.models import Q
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, ListField

from accounts.access import caller
from core.api.validation import validated
from core.refusals import Missing
from games.money import money_presets
from leagues.access import is_organiser, listed_leagues, may_have_calendar, own_leagues
from leagues.api.base import INVITATION, SEASON, LeagueView, listing
from leagues.api.serializers import answers, bodies
from leagues.models import League, Season
from leagues.queries.moments import moment_of
from leagues.queries.seasons import seasons_with_champions
from leagues.queries.warnings import settings_warnings
from leagues.services import create, next_season, seasons
from leagues.services.organisers import add_organiser, remove_organiser, renew_links
from leagues.services.settings import current_settings


class LeagueDetailSerializer(answers.LeagueSerializer, bodies.LeagueSettingsSerializer):
    hidden = BooleanField(help_text="The site's owner has closed it to outsiders. `public` is then false.")
    archived = BooleanField()
    points = ListField(child=answers.NumberField())
    money_preset = CharField(allow_null=True, help_text="The preset that the money rules amount to, if any.")
    rules = CharField(allow_null=True, help_text="The plain choice of rules that the options amount to, if any.")
    warnings = ListField(child=CharField(), help_text="A clock that cannot fit a round, and lopsided options.")


def describe(request: Request, season: Season, status: int = 200) -> Response:
    league = season.league
    facts = answers.LeagueSummarySerializer(league).data | current_settings(season)
    calendar = request.build_absolute_uri(reverse("leagues:calendar", args=[league.feed_key]))
    invitation = request.query_params.get("invitation", "")
    preset, rule_set = money_presets(league.game).matching(facts), league.rulebook.rule_set_of(season.options)
    facts |= {
        "money_preset": preset and preset.slug,
        "rules": rule_set and rule_set.slug,
        "warnings": settings_warnings(season),
        "season": season.number,
        "stage": season.stage,
        "organisers": [organiser.username for organiser in league.organisers.order_by("pk")],
        "calendar": calendar if may_have_calendar(request.user, league, invitation) else None,
        "moment": str(moment_of(season)),
        "formula": season.formula,
        "invitation": league.invitation if is_organiser(request.user, league) else None,
    }
    return Response(LeagueDetailSerializer(facts).data, status=status)


class Leagues(GenericAPIView[League]):
    queryset = League.objects.none()

    @extend_schema(
        operation_id="leagues_list",
        parameters=[
            OpenApiParameter("mine", bool, description="Only those the caller organises or plays in."),
            OpenApiParameter("archived", bool, description="The caller's archived leagues instead."),
        ],
        responses=answers.LeagueSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Public leagues, and the caller's private ones."""
        archived = request.query_params.get("archived") == "true"
        wanted = Q(pk__in=own_leagues(request.user).filter(archived=archived).values("pk"))
        if not (archived or request.query_params.get("mine") == "true"):
            wanted |= Q(pk__in=listed_leagues().values("pk"))
        page = self.paginate_queryset(League.objects.filter(wanted))
        return self.get_paginated_response(answers.LeagueSummarySerializer(cast(Any, page), many=True).data)

    @extend_schema(request=bodies.NewLeagueSerializer, responses={201: LeagueDetailSerializer})
    def post(self, request: Request) -> Response:
        league = create.create_league(caller(request), **validated(bodies.NewLeagueSerializer, request))
        return describe(request, league.season, 201)


class OneLeague(LeagueView):
    @extend_schema(parameters=[SEASON, INVITATION], responses=LeagueDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return describe(request, self.season)

    @extend_schema(request=bodies.SettingsChangeSerializer, responses=LeagueDetailSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        body = self.body(bodies.SettingsChangeSerializer)
        return self.act(
            lambda: create.configure(self.user, self.league, **body), lambda _: describe(request, self.league.season)
        )


class Organisers(LeagueView):
    @extend_schema(request=bodies.OrganiserSerializer, responses=LeagueDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        add_organiser(self.user, self.league, validated(bodies.OrganiserSerializer, request)["username"])
        return describe(request, self.season)


class OneOrganiser(LeagueView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, username: str) -> Response:
        organiser = next((user for user in self.league.organisers.all() if user.username == username), None)
        if organiser is None:
            raise Missing("not_found", "This league has no such organiser.")
        remove_organiser(self.user, self.league, organiser)
        return Response(status=204)


class RenewLinks(LeagueView):
    @extend_schema(request=None, responses=LeagueDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Replace the invitation key and the calendar's address."""
        renew_links(self.user, self.league)
        return describe(request, self.season)


class Seasons(LeagueView):
    @extend_schema(responses=answers.SeasonSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Every season with its champions, latest first."""
        return self.paged(answers.SeasonSerializer, seasons_with_champions(self.league))

    @extend_schema(request=bodies.NextSeasonSerializer, responses={201: LeagueDetailSerializer})
    def post(self, request: Request, pk: int) -> Response:
        teams, order = self.body(bodies.NextSeasonSerializer)["teams"], next_season.final_order(self.season)
        return self.act(
            lambda: next_season.open_next_season(self.user, self.league, teams, order),
            lambda opened: describe(request, opened, 201),
        )


class Start(LeagueView):
    @extend_schema(request=bodies.StartSerializer, responses=LeagueDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Draw the fixtures. An open season needs no start."""
        body = self.body(bodies.StartSerializer)
        return self.act(
            lambda: seasons.start_season(self.user, self.season, **body), lambda _: describe(request, self.season)
        )


class End(LeagueView):
    @extend_schema(request=bodies.ActSerializer, responses=LeagueDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Call off what is unplayed. A table goes on to its play-offs or champion; a bracket ends with none."""
        return self.act(lambda: seasons.end_stage(self.user, self.season), lambda _: describe(request, self.season))


class Log(LeagueView):
    @listing(answers.LeagueLogSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return self.paged(answers.LeagueLogSerializer, self.season.log.select_related("by", "about"))
