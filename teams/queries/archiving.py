"""What keeps a team from being archived or deleted. Matches go by their fields' names, since their app is above."""

from teams.models import Team


def has_played(team: Team) -> bool:
    started = team.seats.filter(match__started_at__isnull=False)
    return team.results_as_blue.exists() or team.results_as_red.exists() or started.exists()


def why_busy(team: Team) -> str:
    """Empty if nothing has a hold on the team."""
    if team.on_paper:
        return f"{team} belongs to its league, and is archived or deleted with it."
    if team.circuit and not team.circuit.closed:
        return f"{team} is in {team.circuit}. Withdraw it, or wait until the season is over."
    if team.seats.filter(match__status__in=["open", "preparing", "live"]).exists():
        return f"{team} has a match that is not over. Finish it or call it off first."
    return ""
