"""Gear borrowed for a fixture that is played on paper."""

from leagues.models import Fixture
from teams.queries.loans import Loan, loans_between


def paper_loans(fixture: Fixture) -> list[Loan]:
    """Blue's and Red's, or none if the season lends no gear or the fixture is not waiting to be played."""
    season = fixture.season
    if not (season.circuit.gear_loan and fixture.blue and fixture.red and fixture.unplayed) or fixture.live:
        return []
    return loans_between(fixture.blue.team, fixture.red.team, season.circuit)
