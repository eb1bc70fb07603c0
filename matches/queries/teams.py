"""Which teams a player may bring to a match, and with what."""

from django.db.models import F, QuerySet

from games.rules.basics import SIDES, Json, Side
from games.rules.gear import GearTables
from games.tables.current import current_tables
from matches.models import Match, Seat
from teams.models import Team, tables_for
from teams.queries.loadouts import Carried, Locker


def playable_teams(user_id: int | None, game: str) -> QuerySet[Team]:
    """Newest first, with league teams last. A campaign's team plays nowhere else."""
    teams = Team.objects.filter(owner=user_id, game=game, computer="", on_paper=False, archived=False, hidden=False)
    teams = teams.exclude(circuit__closed=True)
    ordered = teams.select_related("circuit").order_by(F("circuit").desc(nulls_first=True), "-pk")
    return ordered if user_id else teams.none()


def usual_sides(game: str) -> dict[str, Side]:
    """The colour that each roster plays unless asked otherwise: the first is Blue and the second Red."""
    rosters = GearTables.of(current_tables(game)).rosters_on_offer
    return {roster.slug: side for roster, side in zip(rosters, SIDES, strict=False)}


def locker_for(match: Match, team: Team, tables: Json | None = None) -> Locker:
    """The team's gear as this match would see it."""
    gear = GearTables.of(tables or tables_for(match.game, match.circuit))
    return Locker(team, gear, match.circuit.gear_cap if match.circuit else None)


def loadout_of(seat: Seat, locker: Locker) -> Carried:
    """What the seat would carry if its match started now. The page shows this, and the start uses it."""
    if seat.follows_team or not seat.ready:
        return locker.remembered()
    # Before a friendly the shop stays open, so something chosen may have been returned since.
    return locker.repaired(seat.loadout)
