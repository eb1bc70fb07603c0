"""Titles and season awards, from the leagues that the reader may see."""

from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from leagues.access import visible_leagues
from leagues.models import Entry, Season
from players.maths.awards import Award
from players.queries.seasons import summary_of
from teams.access import Visitor
from teams.models import Team

# Each season's awards may have to be worked out, so a page looks no further back than this.
AWARD_SEASONS = 30


class WonAward(NamedTuple):
    award: Award
    entry: Entry


def titles_of(player: User, visitor: Visitor) -> QuerySet[Entry]:
    return _finished_entries(visitor).filter(team__owner=player, champion=True)


def team_titles(team: Team, visitor: Visitor) -> QuerySet[Entry]:
    return _finished_entries(visitor).filter(team=team, champion=True)


def awards_of(player: User, visitor: Visitor) -> list[WonAward]:
    entries = _finished_entries(visitor).filter(team__owner=player)[:AWARD_SEASONS]
    return [
        WonAward(award, entry)
        for entry in entries
        for award in summary_of(entry.season).awards
        if entry.pk in award.winners
    ]


def _finished_entries(visitor: Visitor) -> QuerySet[Entry]:
    """Latest first."""
    entries = Entry.objects.filter(season__stage=Season.Stage.FINISHED, season__league__in=visible_leagues(visitor))
    return entries.select_related("season__league", "team").order_by("-season__finished_at", "-pk")
