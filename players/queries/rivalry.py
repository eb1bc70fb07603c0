"""The reader's record against another player."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from accounts.models import User
from matches.models import Match, Seat
from players.queries.results import Record, known_results, mark
from teams.models import Result

RECENT = 5


class Meeting(NamedTuple):
    when: datetime
    mark: str
    own_team: str
    their_team: str
    how: str
    # The code of the match to replay, if it was played on the site.
    match: str | None


class Rivalry(NamedTuple):
    record: Record
    friendlies: Record
    # Newest first.
    recent: list[Meeting]


def rivalry(reader: User, player: User) -> Rivalry:
    counted, friendly = _results(reader, player), _friendlies(reader, player)
    recent = sorted(counted + friendly, key=lambda meeting: meeting.when, reverse=True)[:RECENT]
    return Rivalry(Record.of(each.mark for each in counted), Record.of(each.mark for each in friendly), recent)


def _results(reader: User, player: User) -> list[Meeting]:
    between = Q(blue__owner=reader, red__owner=player) | Q(blue__owner=player, red__owner=reader)
    columns = ("played_at", "winner", "kind", "blue__owner", "blue__name", "red__name", "match__code")
    rows = known_results(reader).filter(between).order_by("-pk").values_list(*columns)
    how: dict[str, str] = {Result.Kind.ONLINE: "Online", Result.Kind.PAPER: "On paper", Result.Kind.FORFEIT: "Forfeit"}
    meetings = []
    for when, winner, kind, blue_owner, blue, red, match in rows:
        side, own, theirs = ("blue", blue, red) if blue_owner == reader.pk else ("red", red, blue)
        meetings.append(Meeting(when, mark(winner, side), own, theirs, how[kind], match))
    return meetings


def _friendlies(reader: User, player: User) -> list[Meeting]:
    finished = Seat.objects.filter(match__status=Match.Status.FINISHED, match__result=None, match__circuit=None)
    own = finished.filter(user=reader)
    theirs = finished.filter(user=player, match__in=own.values("match"))
    their_teams = dict(theirs.values_list("match", "team__name"))
    columns = ("match", "match__finished_at", "match__winner", "side", "team__name", "match__code")
    return [
        Meeting(when, mark(winner, side), team, their_teams[match], "Friendly", code)
        for match, when, winner, side, team, code in own.filter(match__in=theirs.values("match")).values_list(*columns)
        if match in their_teams
    ]
