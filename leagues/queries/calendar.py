"""A league's deadlines, and the times that its players have agreed, as an iCalendar feed."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from leagues.models import Entry, Fixture, Season
from leagues.queries.arranging import arrangement_key, plans_of

NOTICE = timedelta(hours=1)
GAME_LENGTH = timedelta(hours=1)


def calendar_feed(season: Season, address: str, entry: Entry | None = None) -> bytes:
    """An event for the last hour of each round, and one for each agreed time. With `entry`, only that team's games."""
    league = season.league
    calendar = Calendar()
    calendar.add("prodid", "-//Paperworlds//Leagues//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{entry} in {league}" if entry else league.name)
    calendar.add("x-wr-timezone", league.time_zone)
    # A calendar must hold at least one component, even while it has no events.
    calendar.add_component(_utc())
    fixtures = season.fixtures.filter(called_off=False, bye=False, blue__isnull=False, red__isnull=False)
    shown = list((fixtures.of(entry) if entry else fixtures).select_related("round", "blue__team", "red__team"))
    games: dict[int | None, list[str]] = {}
    for fixture in shown:
        games.setdefault(fixture.round_id, []).append(str(fixture))
    for round in season.rounds.all():
        if round.deadline is None:
            continue
        title = ", ".join(games[round.pk]) if entry and round.pk in games else round.name
        event = Event()
        event.add(
            "uid", f"{league.created_at:%Y%m%d%H%M%S%f}-{season.pk}-{round.number}-{entry and entry.pk}@paperworlds"
        )
        event.add("dtstamp", timezone.now())
        event.add("sequence", season.revision)
        event.add("dtstart", round.deadline.astimezone(UTC) - NOTICE)
        event.add("dtend", round.deadline.astimezone(UTC))
        event.add("summary", f"Deadline: {title} ({league})")
        event.add("description", "\n".join([f"Due by {league.local_time(round.deadline)}", *games.get(round.pk, [])]))
        event.add("url", address)
        calendar.add_component(event)
    for event in _agreed_games(season, shown, address):
        calendar.add_component(event)
    return calendar.to_ical()


def _agreed_games(season: Season, fixtures: list[Fixture], address: str) -> Iterator[Event]:
    """A game that was settled before its time came, as by a forfeit, leaves the calendar."""
    league, plans = season.league, plans_of(fixtures)
    # A replay takes the place of the game before it.
    for key, fixture in {arrangement_key(fixture): fixture for fixture in fixtures}.items():
        plan = plans[fixture.pk]
        still_to_play = fixture.unplayed and not season.finished
        if plan.agreed is None or (plan.is_ahead and not still_to_play):
            continue
        event = Event()
        event.add("uid", f"{league.created_at:%Y%m%d%H%M%S%f}-game-{'-'.join(map(str, key))}@paperworlds")
        event.add("dtstamp", timezone.now())
        event.add("sequence", plan.revision)
        event.add("dtstart", plan.agreed.at.astimezone(UTC))
        event.add("dtend", plan.agreed.at.astimezone(UTC) + GAME_LENGTH)
        event.add("summary", f"{fixture} ({league})")
        event.add("url", f"{address}fixtures/{fixture.pk}/")
        yield event


def _utc() -> Timezone:
    """The zone in which the events are written."""
    standard = TimezoneStandard()
    standard.add("dtstart", datetime(1970, 1, 1))
    standard.add("tzoffsetfrom", timedelta(0))
    standard.add("tzoffsetto", timedelta(0))
    zone = Timezone()
    zone.add("tzid", "UTC")
    zone.add_component(standard)
    return zone
