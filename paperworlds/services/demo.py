"""A league in mid-season, made through the same services that players and organisers use."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.rules.basics import Level
from games.rules.gear import GearTables
from games.rules.rulebook import Rulebook
from games.tables.current import current_tables
from leagues.models import League, Season
from leagues.services.create import create_league
from leagues.services.entries import add_team, enter
from leagues.services.locking import move_on
from leagues.services.online import play_fixture
from leagues.services.seasons import start_season
from matches.computer.process import think
from matches.computer.turns import play_here, rules_of
from matches.models import Match
from matches.play.commands import Act
from matches.play.referee import perform
from matches.queries.teams import locker_for
from matches.services.seating import ready
from teams.models import Team
from teams.services.shop import shop_as_computer

# A served league plays its computer fixtures at once. The organiser's own next game is what holds it in mid-season.
OWN_TEAM = "Home Guard"
STAND_IN: Level = "normal"
RIVALS: dict[str, Level] = {
    "Paper Tigers": "hard",
    "Ink Blots": "normal",
    "Loose Leaves": "easy",
    "Card Sharps": "normal",
    "Offcuts": "easy",
}
ROUNDS_PLAYED = 3
MATCHES_PLAYED = ROUNDS_PLAYED * (len(RIVALS) + 1) // 2


def found_league(organiser: User, book: Rulebook) -> League:
    league = create_league(
        organiser,
        f"{book.name} Demo League",
        book.slug,
        format=Season.Format.ROUND_ROBIN,
        playoff_teams=2,
        description=f"The computer played the first {ROUNDS_PLAYED} rounds for every team. "
        f"From here on, {OWN_TEAM} is the organiser's to play.",
    )
    season = league.season
    rosters = [roster.slug for roster in GearTables.of(current_tables(book.slug)).rosters_on_offer] or [""]
    enter(organiser, season, name=OWN_TEAM)
    for number, (name, level) in enumerate(RIVALS.items(), start=1):
        add_team(organiser, season, name, rosters[number % len(rosters)], computer=level)
    start_season(organiser, season, timezone.now() + timedelta(days=season.days_per_round))
    return league


def play_opening_rounds(organiser: User, league: League) -> Iterator[Match]:
    """Yields each match as it finishes."""
    season = league.season
    for round in season.rounds.order_by("number")[:ROUNDS_PLAYED]:
        for fixture in season.fixtures.unplayed().filter(round=round):
            match = play_fixture(organiser, fixture)
            if seat := match.seats.filter(user=organiser).first():
                _stand_in(organiser, match, seat.team, seat.side)
            play_here(match)
            yield match
        move_on(season)


def _stand_in(organiser: User, match: Match, team: Team, side: str) -> None:
    """Shop for the organiser's team and play its match, with the computer choosing."""
    shop_as_computer(team, STAND_IN)
    match = ready(organiser, match, {side: locker_for(match, team).suggested()} if match.rulebook.armoury else None)
    while True:
        play_here(match)
        match.refresh_from_db()
        if match.status != Match.Status.LIVE:
            return
        for seq, action in enumerate(think(rules_of(match), match.state, STAND_IN), start=match.seq):
            perform(Act(match.pk, organiser.pk, seq, action))
