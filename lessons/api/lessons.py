"""Lessons over HTTP. One is played through the routes for matches."""

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import caller
from core.refusals import Missing
from games.rules.basics import Json
from lessons.api.serializers import CoursesSerializer, CurrentTipSerializer
from lessons.queries import Course, courses_for, find_lesson, lesson_in, tip_in
from lessons.services import start_lesson
from matches.access import find_match
from matches.api.serializers import MatchSerializer
from matches.queries.payloads import describe


class Courses(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=CoursesSerializer)
    def get(self, request: Request) -> Response:
        """Each game's lessons in order, and which of them the caller has solved."""
        return Response({"results": [_describe_course(course) for course in courses_for(request.user.pk)]})


class Start(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(request=None, responses={201: MatchSerializer})
    def post(self, request: Request, game: str, lesson: str) -> Response:
        """Start a lesson from its beginning. Any lesson that the caller left unfinished is called off."""
        user = caller(request)
        match = start_lesson(user, game, find_lesson(game, lesson))
        return Response(describe(find_match(match.code, user), user.pk), status=201)


class CurrentTip(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=CurrentTipSerializer)
    def get(self, request: Request, code: str) -> Response:
        """What the learner should do now. Only a lesson has tips."""
        match = find_match(code, request.user)
        if not lesson_in(match):
            raise Missing("not_a_lesson", "This match is not a lesson, so it has no tips.")
        tip = tip_in(match)
        return Response({"seq": match.seq, "tip": msgspec.to_builtins(tip._asdict()) if tip else None})


def _describe_course(course: Course) -> Json:
    following = course.next_after()
    lessons = [
        {
            "number": number,
            "slug": lesson.slug,
            "title": lesson.title,
            "goal": lesson.goal,
            "moral": lesson.moral,
            "solved": solved,
        }
        for number, lesson, solved in course.rows
    ]
    return {"game": course.book.slug, "next": following.lesson.slug if following else None, "lessons": lessons}
