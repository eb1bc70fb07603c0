"""A season's settings: what each may be, and until when it may change."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from core.money import dollars
from core.refusals import Conflict, Refusal
from games.queries.options import check_bans, check_pinned, require_board_shown, resolve_options, summarise_options
from games.rules.options import with_defaults
from games.tables.current import current_tables
from leagues.maths.standings import TIEBREAKS
from leagues.models import Season
from leagues.queries.money_presets import with_money_preset
from leagues.services import rounds
from leagues.services.locking import require_running
from leagues.services.money import MOST_MONEY
from matches.clocks import TimeControl
from teams.models import LedgerEntry
from teams.services.ledger import lock_teams, post

MOST_POINTS = 100
AMOUNTS = {
    "starting_money": "starting money",
    "losers_grant": "loser's grant",
    "purse": "purse",
    "gear_cap": "gear cap",
}
# The settings that only a game with an armoury has. They are kept on the season's circuit.
MONEY = (*AMOUNTS, "gear_loan")
RANGES = {
    "swiss_rounds": ("The number of Swiss rounds", 1, 30),
    "playoff_teams": ("The number of play-off teams", 0, 64),
    "days_per_round": ("The days between deadlines", 1, 90),
    "gear_loan": ("The percentage of the difference in gear that may be borrowed", 0, 100),
} | {key: (f"The {label}", 0, MOST_MONEY) for key, label in AMOUNTS.items()}
OPTIONAL = ("swiss_rounds", "gear_cap")
SEASON_SETTINGS = (
    "format",
    "points",
    "tiebreaks",
    "swiss_rounds",
    "playoff_teams",
    "options",
    "clock",
    "days_per_round",
    "at_deadline",
    "review_pairings",
)
# The settings that can move a team in the table, or change who goes on from it.
TABLE_SETTINGS = ("format", "points", "tiebreaks", "swiss_rounds", "playoff_teams")


def current_settings(season: Season) -> dict[str, Any]:
    own = {key: getattr(season, key) for key in SEASON_SETTINGS}
    return own | {key: getattr(season.circuit, key) for key in MONEY} | {"pin_tables": bool(season.circuit.tables)}


def apply_settings(season: Season, given: Mapping[str, Any]) -> list[str]:
    """Save those of `current_settings` that are given and differ. Returns a phrase for each, for the log."""
    given = with_money_preset(season.league.game, given)
    before = current_settings(season)
    # Options that were saved before the game had some house rule lack it, which is no difference.
    before["options"] = season.options | with_defaults(season.league.rulebook.options, season.options)
    checked = {key: _checked(season, key, given[key]) for key in before if key in given}
    changes = {key: value for key, value in checked.items() if value != before[key]}
    if not changes:
        return []
    _require_changeable(season, changes)
    if "options" in changes:
        require_board_shown(season.league.game, changes["options"], unless_in=season.options)
        if "pin_tables" not in changes:
            check_pinned(season.league.game, changes["options"], season.circuit.tables)
        check_bans(season.league.game, changes["options"], season.circuit.own_edits)
    for key, value in changes.items():
        if key == "pin_tables":
            season.circuit.tables = current_tables(season.league.game) if value else None
        else:
            setattr(season.circuit if key in MONEY else season, key, value)
    if "format" in changes:
        rounds.discard(season.fixtures.unplayed())
        season.stage = Season.Stage.TABLE if season.format == Season.Format.OPEN else Season.Stage.ENTRIES
    if season.format == Season.Format.KNOCKOUT:
        season.playoff_teams = 0
    season.circuit.save()
    season.save()
    if "starting_money" in changes:
        restart_money(season, changes["starting_money"] - before["starting_money"])
    return list(_phrases(season, changes))


def _checked(season: Season, key: str, value: Any) -> Any:
    if key in RANGES and not (value is None and key in OPTIONAL):
        label, least, most = RANGES[key]
        if type(value) is not int or not least <= value <= most:
            raise Refusal("bad_setting", f"{label} must be a whole number from {least} to {most:,}.")
    match key:
        case "playoff_teams" if value == 1:
            raise Refusal("bad_setting", "Play-offs need at least two teams. Use 0 for no play-offs.")
        case "format" if value not in Season.Format.values:
            raise Refusal("bad_format", f"The format must be one of: {', '.join(Season.Format.values)}.")
        case "tiebreaks" if not TIEBREAKS.keys() >= set(value) or len(set(value)) < len(value):
            raise Refusal("bad_tiebreaks", f"Use each tie-break once at most, from: {', '.join(TIEBREAKS)}.")
        case "points":
            return _checked_points(value)
        case "options":
            return resolve_options(season.league.game, value)
        case "clock":
            return msgspec.to_builtins(TimeControl.of(value))
    return value


def _checked_points(points: list[float]) -> list[float]:
    if len(points) != 3 or not all(abs(value) <= MOST_POINTS and round(value, 2) == value for value in points):
        detail = f"Give points for a win, a draw and a loss: each {MOST_POINTS} at most, to two decimal places."
        raise Refusal("bad_points", detail)
    if not points[0] >= points[1] >= points[2]:
        raise Refusal("bad_points", "A win must be worth at least a draw, and a draw at least a loss.")
    return [int(value) if value == int(value) else value for value in points]


def _require_changeable(season: Season, changes: Mapping[str, Any]) -> None:
    require_running(season)
    book = season.league.rulebook
    if changes.keys() & set(MONEY) and book.armoury is None:
        raise Refusal("no_money", f"{book.name} has no money or equipment.")
    if changes.keys() & {"format", "swiss_rounds"} and season.rounds.exists():
        raise Conflict("already_drawn", "The fixtures are drawn, so the format is fixed until the next season.")
    if changes.keys() & {"points", "tiebreaks", "playoff_teams"} and season.stage == Season.Stage.KNOCKOUT:
        raise Conflict("already_drawn", "The bracket is drawn, so points, tie-breaks and its size are fixed.")
    if "format" in changes and rounds.have_begun(season.fixtures.unplayed()):
        raise Conflict("being_played", "A league match is being played. Change the format once it is over.")


def restart_money(season: Season, difference: int) -> None:
    """Until the first game, teams founded for the season are put on the same footing as those still to come."""
    if not season.circuit.results.exists():
        for team in lock_teams(
            season.entries.filter(fresh=True, left_mark=None).values_list("team", flat=True)
        ).values():
            post(team, LedgerEntry.Kind.START, difference, "Starting money changed")


def _phrases(season: Season, changes: Mapping[str, Any]) -> Iterator[str]:
    loan, clock = season.circuit.gear_loan, str(TimeControl.of(season.clock))
    worded = {
        "format": f"format {season.get_format_display()}",
        "points": f"points {'/'.join(map(str, season.points))}",
        "tiebreaks": f"tie-breaks {', '.join(TIEBREAKS[key] for key in season.tiebreaks) or 'none'}",
        "swiss_rounds": f"Swiss rounds {season.swiss_rounds or 'to suit the field'}",
        "playoff_teams": f"play-offs for the top {season.playoff_teams}" if season.playoff_teams else "no play-offs",
        "options": ", ".join(summarise_options(season.league.game, season.options)),
        "clock": f"clock {clock[0].lower()}{clock[1:]}",
        "days_per_round": f"days between deadlines {season.days_per_round}",
        "at_deadline": f"games unplayed at a deadline: {season.get_at_deadline_display().lower()}",
        "review_pairings": f"Swiss pairings {'reviewed first' if season.review_pairings else 'published at once'}",
        "gear_loan": f"gear loans of {loan}% of the difference" if loan else "no gear loans",
        "pin_tables": "game tables pinned" if season.circuit.tables else "game tables no longer pinned",
    }
    for key, value in changes.items():
        yield worded.get(key) or f"{AMOUNTS[key]} {'none' if value is None else dollars(value)}"
