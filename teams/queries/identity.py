"""How a team is shown, and the counters that it may name."""

from typing import NamedTuple

from django.templatetags.static import static

from games.rules.rulebook import Nameable
from teams.models import Team, tables_for


class NamedCounter(NamedTuple):
    counter: Nameable
    # Empty if it goes by its printed name.
    nickname: str


def named_counters(team: Team) -> list[NamedCounter]:
    counters = team.rulebook.nameable(tables_for(team.game, team.circuit), team.roster)
    return [NamedCounter(counter, team.counter_names.get(counter.key, "")) for counter in counters]


def mark_url(team: Team) -> str:
    """The picture that stands for a team: its crest, or the portrait of a campaign's opponent."""
    return static(f"skins/{team.game}/ladder/{team.character}.svg") if team.character else team.crest.url
