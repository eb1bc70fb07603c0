"""Matches made and played through the services, in the test's own database."""

from matches.access import find_match
from matches.models import Match
from matches.play.commands import Act, Resign
from matches.play.referee import perform
from matches.queries.payloads import describe
from matches.services.seating import join, open_match, ready


def start_match(blue, red, **terms):
    match = join(red.owner, open_match(blue.owner, blue, **terms), red)
    ready(blue.owner, match)
    return ready(red.owner, match) if red.owner != blue.owner else Match.objects.get(pk=match.pk)


def seen_by_mover(match):
    """The match as the API shows it to whoever is to act."""
    match = find_match(match.code)
    return describe(match, match.seat(match.turn).user_id if match.turn else None)


def act(match, action):
    """Play `action` for whoever is to act."""
    match.refresh_from_db()
    perform(Act(match.pk, match.seat(match.turn).user_id, match.seq, action))
    match.refresh_from_db()


def resign(match, user):
    perform(Resign(match.pk, user.pk))
    match.refresh_from_db()
