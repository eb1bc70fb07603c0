"""A league's deadlines as an iCalendar feed."""

from datetime import UTC, timedelta

from django.utils import timezone
from icalendar import Calendar, Event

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
