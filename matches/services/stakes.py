"""Who may play whom for stakes. These rules keep money from being spent twice, or farmed."""

from collections.abc import Sequence

from core.refusals import Conflict, Refusal
from matches.models import Match
from matches.queries.lists import binding_seats
from teams.access import NOBODY, may_see_circuit, require_in_use
from teams.models import Team


def check_pairing(match: Match, teams: Sequence[Team]) -> None:
    """Refuse one or both teams if they do not belong in this match."""
    for team in teams:
        if team.game != match.game:
            raise Refusal("wrong_game", f"{team.name} plays {team.rulebook.name}, not {match.rulebook.name}.")
        if match.circuit is None or match.circuit.closed:
            # A hidden team still plays its league's fixtures, so that no opponent is left without a game.
            require_in_use(team)
        if team.on_paper and not (match.circuit_id and any(each.computer for each in teams)):
            raise Refusal("paper_team", f"{team.name} plays on paper only.")
        if team.circuit and team.circuit.closed and team.circuit_id != match.circuit_id:
            raise Refusal("campaign_team", f"{team.name} plays only in its campaign. Choose another team.")
        if match.staked and team.circuit_id != match.circuit_id:
            raise Refusal("league_team", _out_of_bounds(team))
    if len(teams) < 2:
        return
    first, second = teams
    if first.pk == second.pk:
        raise Refusal("same_team", f"{first.name} cannot play itself.")
    if match.staked and first.owner_id is not None and first.owner_id == second.owner_id:
        raise Refusal("same_owner", "Two teams of one owner cannot play for stakes. Make it a friendly.")


def check_unengaged(match: Match, team: Team) -> None:
    """Refuse a staked match to a team that is bound to another."""
    if match.staked and binding_seats().filter(team=team).exclude(match=match.pk).exists():
        raise already_staked(team)


def already_staked(team: Team) -> Conflict:
    return Conflict("team_busy", f"{team.name} is already in a staked match, and can play only one at a time.")


def _out_of_bounds(team: Team) -> str:
    if team.circuit:
        # An opponent may read this too, so a private league goes unnamed.
        league = team.circuit.name if may_see_circuit(NOBODY, team.circuit_id) else "its league"
        return f"{team.name} plays for stakes only in {league}. Anywhere else it can play friendlies."
    return f"{team.name} is not in this league."
