"""Lessons' parts of other apps' pages."""

from django import template

from lessons.queries import Attempt, Course, attempt_in, courses_for, lessons_of
from matches.models import Match
from teams.access import Visitor

register = template.Library()


@register.filter
def has_lessons(game: str) -> bool:
    return bool(lessons_of(game))


@register.simple_tag
def course_of(visitor: Visitor, game: str) -> Course | None:
    """None for a game with no lessons."""
    return next((course for course in courses_for(visitor.pk) if course.book.slug == game), None)


@register.simple_tag
def attempt_of(match: Match, visitor: Visitor) -> Attempt | None:
    return attempt_in(match, visitor.pk)
