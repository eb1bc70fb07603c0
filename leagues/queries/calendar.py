"""A league's deadlines as an iCalendar feed."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from icalendar import Calendar, Event, Timezone, TimezoneStandard

from leagues.models import Entry, Season

NOTICE = timedelta(hours=1)


def calendar_feed(season: Season, address: str, entry: Entry | None = None) -> bytes:
    """An event for the last hour of each round that has a deadline. With `entry`, only that team's games."""
    league = season.league
    calendar = Calendar()
    calendar.add("prodid", "-//Paperworlds//Leagues//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", f"{entry} in {league}" if entry else league.name)
    calendar.add("x-wr-timezone", league.time_zone)
    # A calendar must hold at least one component, even while it has no events.
    calendar.add_component(_utc())
    fixtures = season.fixtures.filter(called_off=False, bye=False, blue__isnull=False, red__isnull=False)
    games: dict[int | None, list[str]] = {}
    for fixture in (fixtures.of(entry) if entry else fixtures).select_related("blue__team", "red__team"):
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
    return calendar.to_ical()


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
