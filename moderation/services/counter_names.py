"""Taking a team's names for its counters out of the matches that copied them. No rule reads a name."""

import re

import msgspec
from django.db import transaction

from games.rules.basics import SIDES, Json
from matches.broadcast import SETUPS, announce_change
from matches.models import LogEntry, Setup
from matches.queries.setup_cache import cached_setup
from moderation.queries.stand_ins import copied_seats
from tabletop.models import Sheet
from teams.models import Team


def unname_counters(team: Team) -> None:
    """A game keeps such a name as the `nickname` of one of a side's pieces."""
    seats = [*team.seats.all(), *copied_seats(team)]
    sides = {seat.match_id: seat.side for seat in seats}
    changed = False
    for setup in Setup.objects.filter(match__in=sides).iterator():
        pieces = setup.data.get(sides[setup.pk], [])
        if names := {piece.pop("nickname") for piece in pieces if piece.get("nickname")}:
            setup.save(update_fields=["data"])
            _reword_events(setup.pk, names)
            changed = True
    for seat in seats:
        if _unname_tally(seat.tally, seat.side):
            seat.save(update_fields=["tally"])
    for side in SIDES:
        for sheet in Sheet.objects.filter(**{side: team}):
            if _unname_tally(sheet.pieces, side):
                sheet.save(update_fields=["pieces"])
    if changed:
        transaction.on_commit(cached_setup.cache_clear)
        announce_change(SETUPS)


def _unname_tally(pieces: list[Json], side: str) -> bool:
    named = [piece for piece in pieces if piece["side"] == side and piece.get("printed_name")]
    for piece in named:
        piece["name"], piece["printed_name"] = piece["printed_name"], ""
    return bool(named)


def _reword_events(match: int, names: set[str]) -> None:
    """A replay words its events afresh, but the last step's and each round's first are shown as they were saved."""
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")
    changed = []
    for step in LogEntry.objects.filter(match=match).only("events"):
        events = msgspec.json.decode(step.events)
        if named := [event for event in events if pattern.search(event.get("text", ""))]:
            for event in named:
                event["text"] = pattern.sub("…", event["text"])
            step.events = msgspec.json.encode(events).decode()
            changed.append(step)
    LogEntry.objects.bulk_update(changed, ["events"], batch_size=200)
