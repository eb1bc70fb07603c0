"""A season's settings in words."""

from collections.abc import Iterable

from core.money import dollars
from games.queries.options import summarise_options
from leagues.maths.standings import FIRST_MEANINGS, MEANINGS, TIEBREAKS
from leagues.models import Season
from matches.clocks import TimeControl


def explain_tiebreaks(season: Season, keys: Iterable[str] = TIEBREAKS) -> list[tuple[str, str]]:
    meanings = MEANINGS if season.formula > 1 else FIRST_MEANINGS
    return [(TIEBREAKS[key], meanings[key]) for key in keys]


def terms(season: Season) -> dict[str, str]:
    league, circuit = season.league, season.circuit
    playoffs = f", then play-offs for the top {season.playoff_teams}" if season.playoff_teams else ""
    who = "Fresh teams only" if league.fresh_teams_only else "Fresh or existing teams"
    found = {
        "Game": " · ".join([league.rulebook.name, *summarise_options(league.game, season.options)]),
        "Format": season.get_format_display() + playoffs,
        "Points": "{} for a win, {} for a draw, {} for a loss".format(*season.points),
        "Entry": who + (", approved by an organiser" if league.approve_entries else ""),
        "Clock": str(TimeControl.of(season.clock)),
        "Time zone": league.time_zone,
    }
    if season.format != Season.Format.OPEN:
        strict = season.at_deadline == Season.AtDeadline.FORFEIT
        found["Deadlines"] = "A player who has not turned up forfeits" if strict else "The organiser decides late games"
    if league.rulebook.armoury:
        purse = f" and a purse of {dollars(circuit.purse)}" if circuit.purse else ""
        found["Money"] = (
            f"A new team has {dollars(circuit.starting_money)}. The winner takes the loser’s money{purse}, "
            f"and the loser starts again with {dollars(circuit.losers_grant)}."
        )
    if circuit.gear_loan:
        share = "the difference" if circuit.gear_loan == 100 else f"{circuit.gear_loan}% of the difference"
        found["Gear loans"] = f"The side that fields less gear may borrow {share}, for that match only"
    if circuit.gear_cap is not None:
        found["Gear cap"] = f"A team may field {dollars(circuit.gear_cap)} of gear in a match"
    if circuit.tables:
        found["Tables"] = "Pinned, so only the organisers can change prices and statistics this season"
    elif circuit.own_edits:
        found["Tables"] = "The site’s, with the league’s own changes"
    return found
