"""Rounds' deadlines. They are stored in UTC, and set and shown in the league's time zone."""

from datetime import datetime

from django.utils import timezone

from accounts.models import User
from core.refusals import Refusal
from leagues.models import Fixture, Round, Season
from leagues.services.locking import changing, organising, require_running, reread
from leagues.services.log import note
from leagues.services.results import forfeit_sentence, save_forfeit
from leagues.services.rounds import later

FURTHEST_YEARS = 10


def set_deadline(user: User, round: Round, deadline: datetime | None, *, and_later: bool = False) -> None:
    """A time with no zone is read in the league's. With `and_later`, the following rounds keep the season's pace."""
    season = round.season
    with organising(user, season):
        require_running(season)
        deadline = schedule(season, reread(round), deadline, and_later)
        what = f"{round}{' and the rounds after it' if and_later else ''}"
        when = f", starting with {season.league.local_time(deadline)}" if deadline and and_later else ""
        when = when or (f" to {season.league.local_time(deadline)}" if deadline else "")
        note(season, user, f"{'Set' if deadline else 'Removed'} the deadline of {what}{when}.")


def schedule(season: Season, first: Round, deadline: datetime | None, and_later: bool) -> datetime | None:
    if deadline:
        if timezone.is_naive(deadline):
            deadline = deadline.replace(tzinfo=season.league.zone)
        if deadline <= timezone.now() or deadline.year > timezone.now().year + FURTHEST_YEARS:
            raise Refusal("bad_deadline", f"A deadline must be in the future, and within {FURTHEST_YEARS} years.")
    rounds = list(season.rounds.filter(number__gte=first.number)) if and_later else [first]
    for step, round in enumerate(rounds):
        round.deadline, round.deadline_fired = deadline and later(season, deadline, step), False
    if deadline:
        _require_in_order(season, first, deadline, and_later)
    Round.objects.bulk_update(rounds, ["deadline", "deadline_fired"])
    return deadline


def _require_in_order(season: Season, round: Round, deadline: datetime, and_later: bool) -> None:
    if clash := season.rounds.filter(number__lt=round.number, deadline__gt=deadline).last():
        raise Refusal("bad_deadline", f"{round} cannot be due before {clash}. Move that deadline first.")
    clash = season.rounds.filter(number__gt=round.number, deadline__lt=deadline).first()
    if clash and not and_later:
        raise Refusal("bad_deadline", f"{round} cannot be due after {clash}. Move the later rounds along with it.")


def fire_deadline(round: Round) -> None:
    """Whoever flips `deadline_fired` acts on it, so a deadline fires once however many workers notice it."""
    season = round.season
    with changing(season):
        due = Round.objects.filter(pk=round.pk, deadline_fired=False, deadline__lte=timezone.now())
        if not due.update(deadline_fired=True) or season.finished:
            return
        late = list(season.fixtures.unplayed().filter(round=round).select_related("blue__team", "red__team", "match"))
        if late:
            note(season, None, f"The deadline of {round} passed with {', '.join(map(str, late))} still to finish.")
        if season.at_deadline == Season.AtDeadline.FORFEIT:
            for fixture in late:
                if absent := absentees(fixture):
                    note(season, None, forfeit_sentence(save_forfeit(season, fixture, absent)))


def absentees(fixture: Fixture) -> str | None:
    """Who plainly stayed away: blue, red or both. A game in play, reported or on paper is the organiser's to judge."""
    blue, red = fixture.sides()
    if fixture.live or hasattr(fixture, "report") or not fixture.online:
        return None
    away = [
        side for side, entry in (("blue", blue), ("red", red)) if not (entry.team.computer or fixture.turned_up(side))
    ]
    return "both" if len(away) == 2 else next(iter(away), None)
