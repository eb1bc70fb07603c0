from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import caller
from core.api.validation import validated
from core.rate_limits import address
from core.refusals import Unavailable
from matches.api.base import MatchRoutes
from matches.api.serializers import MatchSerializer
from reviews.access import find_reviewable
from reviews.api.serializers import PlayFromSerializer, ReviewProgressSerializer, ReviewSerializer
from reviews.models import Review
from reviews.queries.payloads import describe_progress, describe_review
from reviews.services.playing_on import play_from_here
from reviews.services.wishes import ask_for_review


class ReviewRoutes(MatchRoutes):
    @extend_schema(responses={200: ReviewSerializer, 202: ReviewProgressSerializer})
    @action(["get"], detail=True)
    def review(self, request: Request, id: str) -> Response:
        """The chances and turning points of a finished match. Ask again for as long as the answer is 202."""
        match = find_reviewable(id, request.user)
        review = ask_for_review(match, address(request._request))
        if review is None or review.status in Review.UNDER_WAY:
            return Response(describe_progress(review), status=202, headers={"Retry-After": "1"})
        if review.status == Review.Status.FAILED:
            raise Unavailable("This match could not be reviewed. Try again in ten minutes.")
        return Response(describe_review(match, review))

    @extend_schema(request=PlayFromSerializer, responses={201: MatchSerializer})
    @action(["post"], detail=True, url_path="review/play")
    def play(self, request: Request, id: str) -> Response:
        """Start a friendly against the computer from a position of a finished match."""
        match = find_reviewable(id, request.user)
        return self.answer(play_from_here(caller(request), match, **validated(PlayFromSerializer, request)), 201)
