"""What an organiser should know about a season's settings, though they are allowed."""

from leagues.models import Season
from matches.clocks import TimeControl
from matches.queries.clock_fit import clock_warning


def season_clock_warning(season: Season) -> str:
    """Empty if the clock fits a round. An open season has no rounds to fit."""
    if season.format == Season.Format.OPEN or season.finished:
        return ""
    return clock_warning(TimeControl.of(season.clock), season.days_per_round)


def settings_warnings(season: Season) -> list[str]:
    lopsided = [caution.text for caution in season.league.rulebook.cautions_for(season.options)]
    return [warning for warning in (season_clock_warning(season), *lopsided) if warning]
