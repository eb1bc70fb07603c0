"""Running an event's rounds: starting each in one step, its clock, and finding latecomers a game."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from core.refusals import Conflict, Refusal
from events.access import require_event
from events.models import RoundClock
from events.queries.rounds import Room
from events.services.attendance import set_aside_absent
from events.services.create import MOST_MINUTES
from leagues.models import Entry, Fixture, Round, Season
from leagues.queries.pairings import round_in_review
from leagues.services.create import configure
from leagues.services.locking import organising
from leagues.services.log import note
from leagues.services.pairings import publish_pairings
from leagues.services.seasons import start_season


def start_round(user: User, season: Season, number: int) -> Round:
    """Draw or publish the round, and start its clock. `number` keeps a stale page from starting another."""
    with organising(user, season):
        event = require_event(season.league)
        waiting = Room(season).next_round
        if waiting is None or waiting.number != number:
            raise Conflict("not_next", "That round is not waiting to start, so nothing was changed.")
        if season.stage == Season.Stage.ENTRIES:
            _open_the_event(user, season)
        if round_in_review(season):
            publish_pairings(user, season)
        round = Room(season).in_play
        if round is None:
            raise Conflict("nothing_to_play", "That round has no game left to play.")
        ends_at = timezone.now() + timedelta(minutes=event.round_minutes)
        RoundClock.objects.create(fixture=round.fixtures.earliest("pk"), ends_at=ends_at)
        # People are now at their tables, so a correction to an earlier game must not pair them afresh.
        round.fixtures.unplayed().update(blue_turned_up=True, red_turned_up=True)
    return round


def change_clock(user: User, season: Season, *, paused: bool | None = None, add_minutes: int = 0) -> None:
    """Minutes that are added once time is up count from now."""
    if abs(add_minutes) > MOST_MINUTES:
        raise Refusal("bad_minutes", f"The clock can move by {MOST_MINUTES} minutes at most.")
    with organising(user, season):
        clock, now = Room(season).clock, timezone.now()
        if clock is None:
            raise Conflict("no_clock", "No round is on the clock just now.")
        if add_minutes:
            clock.ends_at = max(clock.ends_at, clock.paused_at or now) + timedelta(minutes=add_minutes)
        if paused and not clock.paused_at:
            clock.paused_at = now
        elif paused is False and clock.paused_at:
            clock.ends_at += now - clock.paused_at
            clock.paused_at = None
        clock.save()


def seat_latecomers(user: User, season: Season) -> list[Fixture]:
    """Pair those who have no game in the round being played. The team with the bye gets a game in its place."""
    require_event(season.league)
    with organising(user, season):
        room = Room(season)
        pairs = _pair_off(season, room.latecomers)
        if room.in_play is None or not pairs:
            raise Conflict("nobody_to_seat", "No two teams that have yet to meet are without a game in this round.")
        games = [_seat(room.in_play, blue, red) for blue, red in pairs]
        note(season, user, f"Gave latecomers a game in {room.in_play}: {', '.join(map(str, games))}.")
    return games


def _open_the_event(user: User, season: Season) -> None:
    absent = set_aside_absent(season)
    teams = season.entrants().count()
    if teams < 2:
        raise Refusal("bad_field", "At least two teams must check in before the first round.")
    most_rounds = teams - 1 + teams % 2
    if season.swiss_rounds and season.swiss_rounds > most_rounds:
        configure(user, season.league, swiss_rounds=most_rounds)
    start_season(user, season)
    if absent:
        note(season, user, f"Started without {', '.join(map(str, absent))}, who had not checked in.")


def _pair_off(season: Season, waiting: list[Entry]) -> list[tuple[Entry, Entry]]:
    pairs, left = [], list(waiting)
    drawn = season.fixtures.filter(called_off=False)
    while left:
        blue = left.pop(0)
        if red := next((other for other in left if not drawn.between(blue, other).exists()), None):
            left.remove(red)
            pairs.append((blue, red))
    return pairs


def _seat(round: Round, blue: Entry, red: Entry) -> Fixture:
    fixture = round.fixtures.filter(bye=True, blue=blue).first()
    if fixture is None:
        slot = round.fixtures.aggregate(last=Max("slot"))["last"] + 1
        fixture = Fixture(season_id=round.season_id, round=round, slot=slot, blue=blue)
    fixture.red, fixture.bye = red, False
    fixture.save()
    return fixture
