"""Starting a lesson."""

from django.db import transaction
from django.urls import reverse

from accounts.models import User
from games.queries.options import starting_options
from games.rules.basics import Level, other
from games.rules.lessons import LEARNER, Lesson
from lessons.queries import attempts_by
from matches.models import Match
from matches.services.seating import cancel
from matches.services.set_positions import SetPosition, start_from

LEVEL: Level = "normal"


@transaction.atomic
def start_lesson(user: User, game: str, lesson: Lesson, *, resume: bool = False) -> Match:
    """A lesson that the user left unfinished is called off, unless it is this one and they wish to `resume` it."""
    # Locked, so that two presses at once cannot leave two lessons under way.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    unfinished = attempts_by(user.pk).filter(status=Match.Status.LIVE).select_for_update(no_key=True, of=["self"])
    for match in unfinished:
        if (match.game, match.about) == (game, lesson.slug) and (resume or match.seq == 0):
            return match
        cancel(match, even_if_live=True)
    position = SetPosition(
        game=game,
        setup=lesson.setup,
        opening=lesson.opening,
        kind=Match.Kind.LESSON,
        about=lesson.slug,
        home=reverse("lessons:index"),
        teams={LEARNER: "The Recruits", other(LEARNER): "The Rivals"},
        side=LEARNER,
        level=LEVEL,
        summary=[f"Lesson: {lesson.title}"],
        options=starting_options(game),
    )
    return start_from(user, position)
