"""A league's own tables, in the shapes of the site's."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.validation import validated
from games.api.serializers import ChangesSerializer, EditSerializer, RevisionSerializer
from games.api.tables import changes_response
from games.queries.differences import differences
from leagues.api.base import SEASON, LeagueView
from workbench.queries import league_tables as queries
from workbench.services import league_tables as services


class LeagueEditSerializer(EditSerializer):
    preview = serializers.BooleanField(default=False, help_text="Answer with what would change, and save nothing.")


class LeagueChangesSerializer(ChangesSerializer):
    consequences = serializers.ListField(child=serializers.CharField(), help_text="For what teams already have.")


@extend_schema(tags=["tables"])
class TablesView(LeagueView):
    @extend_schema(operation_id="leagues_tables_retrieve", parameters=[SEASON], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """`rows` and `snapshot` as for a game, the league's `own` cells, and the `differences` from the site's."""
        circuit = self.season.circuit
        found = [
            row._asdict() | {"cells": [_cell(*cell) for cell in row.cells]}
            for row in differences(self.league.game, circuit.tables, circuit.own_edits)
        ]
        more = {"pinned": bool(circuit.tables), "differences": found}
        return Response(queries.describe(queries.overlay_of(self.season)) | more)

    @extend_schema(request=LeagueEditSerializer, responses=LeagueChangesSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Edit any number of rows, all or nothing. `retired` bans a weapon, roster or unit."""
        given = validated(LeagueEditSerializer, request)
        if given.pop("preview"):
            changes = queries.plan_edits(self.season, given["edits"], given.get("seen")).changes
        else:
            changes = services.edit_tables(self.user, self.season, **given)
        answer = {"changes": changes, "consequences": list(queries.consequences(self.season, changes))}
        return Response(LeagueChangesSerializer(answer).data)


def _cell(column: str, heading: str, site: str, league: str) -> dict[str, str]:
    return {"column": column, "heading": heading, "site": site, "league": league}


@extend_schema(tags=["tables"])
class HistoryView(LeagueView):
    @extend_schema(responses=RevisionSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """Every edit of the league's own, newest first."""
        page: Any = self.paginate_queryset(queries.edits_in(self.league))
        revisions = [queries.revision_of(self.league.game, edit) for edit in page]
        return self.get_paginated_response(RevisionSerializer(revisions, many=True).data)


@extend_schema(tags=["tables"], request=None, responses=ChangesSerializer)
class RevertView(LeagueView):
    def post(self, request: Request, pk: int, table: str, revision: int) -> Response:
        """Put back the cells that one edit changed."""
        return changes_response(services.revert(self.user, self.season, table, revision))


@extend_schema(tags=["tables"], request=None, responses=ChangesSerializer)
class RestoreView(LeagueView):
    def post(self, request: Request, pk: int) -> Response:
        """Drop all of the league's own edits."""
        return changes_response(services.restore_tables(self.user, self.season))
