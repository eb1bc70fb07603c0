from games.tables.gear import WEAPONS
from games.tables.overlay import banned
from teams.models import Team


def banned_weapons(team: Team) -> set[str]:
    """The slugs that the team's league has banned. It may return those at any time, for what it paid."""
    return banned(team.circuit.own_edits, WEAPONS.key) if team.circuit else set()
