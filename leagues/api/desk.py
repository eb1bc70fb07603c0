"""What only organisers may read: their acts, and pairings that await review."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from leagues.access import find_in, require_organiser
from leagues.api.base import LeagueView, no_content
from leagues.api.serializers import answers, bodies
from leagues.queries.acts import acts_of
from leagues.queries.pairings import proposed, round_in_review
from leagues.services import pairings, taking_back


class DeskView(LeagueView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_organiser(request.user, self.league)


class Acts(DeskView):
    @extend_schema(responses=answers.ActRecordSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """What the organisers have done, latest first."""
        return self.paged(answers.ActRecordSerializer, acts_of(self.league))


class TakeBack(DeskView):
    @extend_schema(request=bodies.ActSerializer, responses={204: None})
    def post(self, request: Request, pk: int, act: int) -> Response:
        """Undo an act and all that it caused. If later play depends on it, the answer is 409 and says why."""
        found = find_in(acts_of(self.league).defer(None), act)
        return self.act(lambda: taking_back.take_back(self.user, found), no_content)


class Pairings(DeskView):
    @extend_schema(responses=answers.ProposalSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The Swiss round that waits for review, in a season with `review_pairings`."""
        round = round_in_review(self.season)
        proposal = {"round": round and round.number, "pairings": proposed(round) if round else []}
        return Response(answers.ProposalSerializer(proposal).data)

    @extend_schema(request=bodies.PairingsSerializer, responses=answers.ProposalSerializer)
    def put(self, request: Request, pk: int) -> Response:
        """Replace its pairings. They stay unpublished."""
        pairs = [(game["blue"], game["red"]) for game in self.body(bodies.PairingsSerializer)["pairings"]]
        return self.act(
            lambda: pairings.adjust_pairings(self.user, self.season, pairs), lambda _: self.get(request, pk)
        )


class PublishPairings(DeskView):
    @extend_schema(request=bodies.ActSerializer, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        return self.act(lambda: pairings.publish_pairings(self.user, self.season), no_content)
