"""The lock and the transaction around every change to a season."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from django.db import models, transaction

from accounts.models import User
from core.refusals import Conflict, Missing
from leagues.access import require_not_archived, require_organiser
from leagues.models import League, Season
from leagues.services.journal import Journal
from leagues.services.notices import save_notices
from leagues.services.progress import advance
from matches.broadcast import announce_change

Row = TypeVar("Row", bound=models.Model)
_in_an_act = ContextVar("in_an_act", default=False)


@contextmanager
def changing(season: Season) -> Iterator[None]:
    """One transaction under the league's lock, with `season` brought up to date before and moved on after."""
    with transaction.atomic():
        _lock_and_refresh(season)
        advance(season)
        yield
        advance(season)
        _raise_revision(season)
        if not _in_an_act.get():
            save_notices(season)


@transaction.atomic
def move_on(season: Season) -> None:
    """Take in the matches that have ended, and draw or finish whatever they complete."""
    _lock_and_refresh(season)
    advance(season)
    _raise_revision(season)
    save_notices(season)


@transaction.atomic
def catch_up_notices(season: Season) -> None:
    """Save the notices that the passing of time has caused."""
    _lock_and_refresh(season)
    save_notices(season)


@contextmanager
def organising(user: User, season: Season) -> Iterator[None]:
    """`acting`, for an organiser."""
    require_organiser(user, season.league)
    with acting(user, season):
        yield


@contextmanager
def acting(user: User, season: Season, withdrawn_entry: int | None = None) -> Iterator[None]:
    """`changing`, with a record from which all that follows can be taken back. Acts inside an act are part of it."""
    if _in_an_act.get():
        with changing(season):
            yield
        return
    outermost = _in_an_act.set(True)
    try:
        with transaction.atomic():
            _lock_and_refresh(season)
            require_not_archived(season.league)
            advance(season)
            journal = Journal(season)
            yield
            advance(season)
            _raise_revision(season)
            journal.save(user, withdrawn_entry)
            save_notices(season)
    finally:
        _in_an_act.reset(outermost)


def reread(row: Row) -> Row:
    """Refresh something that was fetched before the lock was taken."""
    try:
        row.refresh_from_db()
    except models.ObjectDoesNotExist:
        raise Conflict("gone", f"That {row._meta.verbose_name} is no longer there.") from None
    return row


def require_running(season: Season) -> None:
    if season.finished:
        raise Conflict("season_over", f"{season} of {season.league.name} is over.")


def lock_league(league: League) -> None:
    """Hold it until the transaction ends, and bring it up to date."""
    try:
        league.refresh_from_db(from_queryset=League.objects.select_for_update(no_key=True))
    except League.DoesNotExist:
        raise Missing("not_found", f"{league.name} has just been deleted.") from None


def _lock_and_refresh(season: Season) -> None:
    league = season.league
    lock_league(league)
    season.refresh_from_db(from_queryset=Season.objects.select_related("circuit"))
    season.league = league


def _raise_revision(season: Season) -> None:
    season.revision += 1
    season.save(update_fields=["revision"])
    announce_change(f"season:{season.pk}")
