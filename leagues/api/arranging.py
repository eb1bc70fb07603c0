"""A fixture's comments and times, nudges, and a league's announcements."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.validation import validated
from leagues.access import find_in
from leagues.api.base import LeagueView
from leagues.api.serializers import arranging as shapes
from leagues.models import Fixture
from leagues.queries.arranging import comments_on, require_party, times_of
from leagues.services import announcements, arranging


class FixtureView(LeagueView):
    """For a fixture's two players and the organisers."""

    players_write = True
    game: Fixture

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.game = self.fixture(kwargs["fixture"])
        require_party(self.user, self.game)


class Comments(FixtureView):
    @extend_schema(responses=shapes.CommentSerializer(many=True))
    def get(self, request: Request, pk: int, fixture: int) -> Response:
        """Oldest first, without those of anyone whom you have blocked."""
        return self.paged(shapes.CommentSerializer, comments_on(self.game, self.user))

    @extend_schema(request=shapes.NewCommentSerializer, responses={201: shapes.CommentSerializer})
    def post(self, request: Request, pk: int, fixture: int) -> Response:
        comment = arranging.add_comment(self.user, self.game, **validated(shapes.NewCommentSerializer, request))
        return Response(shapes.CommentSerializer(comment).data, status=201)


class OneComment(FixtureView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, fixture: int, comment: int) -> Response:
        """For its author and the organisers."""
        arranging.delete_comment(self.user, self.game, comment)
        return Response(status=204)


class Times(FixtureView):
    @extend_schema(responses=shapes.ProposedTimeSerializer(many=True))
    def get(self, request: Request, pk: int, fixture: int) -> Response:
        """The agreed time, and the proposals that are still to come."""
        return self.paged(shapes.ProposedTimeSerializer, times_of(self.game))

    @extend_schema(request=shapes.NewTimeSerializer, responses={201: shapes.ProposedTimeSerializer})
    def post(self, request: Request, pk: int, fixture: int) -> Response:
        arranging.require_player(self.user, self.game)
        time = arranging.propose_time(self.user, self.game, **validated(shapes.NewTimeSerializer, request))
        return Response(shapes.ProposedTimeSerializer(time).data, status=201)


class OneTime(FixtureView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, fixture: int, time: int) -> Response:
        """Either player withdraws it, turns it down or calls it off."""
        arranging.drop_time(self.user, self.game, time)
        return Response(status=204)


class AcceptTime(FixtureView):
    @extend_schema(request=None, responses=shapes.ProposedTimeSerializer)
    def post(self, request: Request, pk: int, fixture: int, time: int) -> Response:
        return Response(shapes.ProposedTimeSerializer(arranging.accept_time(self.user, self.game, time)).data)


class Nudge(LeagueView):
    @extend_schema(request=None, responses=shapes.NudgedSerializer)
    def post(self, request: Request, pk: int, fixture: int) -> Response:
        """Remind the players whom this game is waiting for, once in 12 hours at most."""
        return Response(shapes.NudgedSerializer({"nudged": arranging.nudge(self.user, self.fixture(fixture))}).data)


class NudgeEveryone(LeagueView):
    @extend_schema(request=None, responses=shapes.NudgedSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Nudge every game in `holdups/` that can take it."""
        return Response(shapes.NudgedSerializer({"nudged": arranging.nudge_everyone(self.user, self.season)}).data)


class Announcements(LeagueView):
    @extend_schema(responses=shapes.AnnouncementSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """The pinned ones first, and then the newest."""
        return self.paged(shapes.AnnouncementSerializer, self.league.shown_announcements().select_related("author"))

    @extend_schema(request=shapes.NewAnnouncementSerializer, responses={201: shapes.AnnouncementSerializer})
    def post(self, request: Request, pk: int) -> Response:
        made = announcements.announce(self.user, self.league, **validated(shapes.NewAnnouncementSerializer, request))
        return Response(shapes.AnnouncementSerializer(made).data, status=201)


class OneAnnouncement(LeagueView):
    @extend_schema(request=shapes.AnnouncementChangeSerializer, responses=shapes.AnnouncementSerializer)
    def patch(self, request: Request, pk: int, announcement: int) -> Response:
        found = find_in(self.league.shown_announcements(), announcement)
        announcements.amend(self.user, found, **validated(shapes.AnnouncementChangeSerializer, request))
        return Response(shapes.AnnouncementSerializer(found).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, announcement: int) -> Response:
        announcements.delete_announcement(self.user, find_in(self.league.shown_announcements(), announcement))
        return Response(status=204)


class ReadAnnouncement(LeagueView):
    players_write = True

    @extend_schema(summary="Take an announcement off your list", request=None, responses={204: None})
    def post(self, request: Request, pk: int, announcement: int) -> Response:
        announcements.mark_read(self.user, [find_in(self.league.shown_announcements(), announcement)])
        return Response(status=204)
