"""Lessons' parts of other apps' pages."""

from django import template

from lessons.queries import Attempt, attempt_in, lessons_of
from matches.models import Match
from teams.access import Visitor

register = template.Library()


@register.filter
def has_lessons(game: str) -> bool:
    return bool(lessons_of(game))


@register.simple_tag
def attempt_of(match: Match, visitor: Visitor) -> Attempt | None:
    return attempt_in(match, visitor.pk)
