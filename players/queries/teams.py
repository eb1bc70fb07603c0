"""A player's teams, as one reader may know them."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from leagues.access import visible_leagues
from leagues.models import Entry, League
from matches.models import Match, Seat
from players.queries.results import Record, team_records
from teams.access import Visitor, hidden_circuits
from teams.models import Team


class TeamRow(NamedTuple):
    team: Team
    record: Record
    # Its latest place in a league, which tells apart the teams that a player fields under one name each season.
    entry: Entry | None

    @property
    def league(self) -> League | None:
        """The one that it is playing in now."""
        return self.entry.season.league if self.entry and not self.entry.has_left else None


def known_teams(visitor: Visitor) -> QuerySet[Team]:
    """Without a team that a private league brought into being, until it has done something outside one.

    A team that was there before it entered the league stays, since its vanishing would say as much.
    """
    # As a list, because Django is slow to build this subquery four times over.
    hidden = list(hidden_circuits(visitor).values_list("pk", flat=True))
    entries = Entry.objects.filter(team=OuterRef("pk"))
    founded = entries.filter(fresh=True, season__circuit__in=hidden)
    # A replaced team's entry no longer says how the team began.
    replaced = Entry.former_teams.through.objects.filter(team=OuterRef("pk"), entry__season__circuit__in=hidden)
    entered_elsewhere = entries.exclude(season__circuit__in=hidden)
    finished = Seat.objects.filter(team=OuterRef("pk"), match__status=Match.Status.FINISHED)
    played_elsewhere = finished.exclude(match__circuit__in=hidden)
    private = Q(Exists(founded)) | Q(Exists(replaced))
    return Team.objects.filter(~private | Exists(entered_elsewhere) | Exists(played_elsewhere))


def teams_of(player: User, visitor: Visitor) -> list[TeamRow]:
    """Those in a league first, and then the newest."""
    teams = list(known_teams(visitor).filter(owner=player, hidden=False).order_by("-pk"))
    records = team_records(visitor, [team.pk for team in teams])
    entries = Entry.objects.filter(team__owner=player, season__league__in=visible_leagues(visitor))
    admitted = entries.exclude(status=Entry.Status.PENDING).select_related("season__league")
    latest = {entry.team_id: entry for entry in admitted.order_by("season")}
    rows = [TeamRow(team, records[team.pk], latest.get(team.pk)) for team in teams]
    return sorted(rows, key=lambda row: row.league is None)
