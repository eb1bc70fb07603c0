"""Each game's lessons, and how far a player has got. Nothing is stored: a lesson is solved once its match is won."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from django.db.models import QuerySet

from core.refusals import Missing
from games.ladder import ladder_of
from games.rules.lessons import LEARNER, Lesson, Tip
from games.rules.registry import GAMES, rulebook, rulebooks
from games.rules.rulebook import Rulebook
from matches.models import Match
from matches.queries.setup_cache import cached_setup


class Row(NamedTuple):
    number: int
    lesson: Lesson
    solved: bool


class Course(NamedTuple):
    """One game's lessons, for one player."""

    book: Rulebook
    rows: list[Row]

    @property
    def solved(self) -> int:
        return sum(row.solved for row in self.rows)

    @property
    def has_campaign(self) -> bool:
        return bool(ladder_of(self.book.slug))

    def next_after(self, number: int = 0) -> Row | None:
        """The next that is still to be solved, going round to any that were skipped."""
        return next((row for row in self.rows[number:] + self.rows[:number] if not row.solved), None)


class Attempt(NamedTuple):
    """A match that is a lesson."""

    match: Match
    course: Course
    row: Row

    @property
    def solved(self) -> bool:
        return self.match.winner == LEARNER

    @property
    def following(self) -> Row | None:
        return self.course.next_after(self.row.number)

    @property
    def tip(self) -> Tip | None:
        return tip_in(self.match)


@cache
def lessons_of(game: str) -> Sequence[Lesson]:
    module = f"games.{rulebook(game).slug}.lessons"
    return import_module(module).LESSONS if find_spec(module) else ()


def find_lesson(game: str, slug: str) -> Lesson:
    for lesson in lessons_of(game) if game in GAMES else ():
        if lesson.slug == slug:
            return lesson
    raise Missing("no_such_lesson", "There is no such lesson.")


def attempts_by(user_id: int | None) -> QuerySet[Match]:
    return Match.objects.filter(kind=Match.Kind.LESSON, seats__user=user_id) if user_id else Match.objects.none()


def courses_for(user_id: int | None) -> list[Course]:
    solved = set(attempts_by(user_id).filter(winner=LEARNER).order_by().values_list("game", "about").distinct())
    return [
        Course(book, [Row(number, each, (book.slug, each.slug) in solved) for number, each in enumerate(lessons, 1)])
        for book in rulebooks()
        if (lessons := lessons_of(book.slug))
    ]


def course_for(user_id: int | None, game: str) -> Course:
    for course in courses_for(user_id):
        if course.book.slug == game:
            return course
    raise Missing("no_such_lesson", "There are no lessons for such a game.")


def lesson_in(match: Match) -> Lesson | None:
    """None for any other match, and for a lesson that a later release no longer has."""
    lessons = lessons_of(match.game) if match.kind == Match.Kind.LESSON else ()
    return next((lesson for lesson in lessons if lesson.slug == match.about), None)


def tip_in(match: Match) -> Tip | None:
    lesson = lesson_in(match)
    if not lesson or match.status != Match.Status.LIVE:
        return None
    game = cached_setup(match.code).game
    return lesson.tip(game, game.load(match.state))


def attempt_in(match: Match, user_id: int | None) -> Attempt | None:
    lesson = lesson_in(match)
    if not lesson:
        return None
    course = course_for(user_id, match.game)
    return Attempt(match, course, next(row for row in course.rows if row.lesson is lesson))
