"""Setting up an event, and joining one."""

from typing import Any

from django import forms

from core.forms import Tiles
from core.time_zones import time_zones
from events.services.create import FEWEST_MINUTES, MOST_MINUTES, USUAL_MINUTES
from leagues.forms.settings import NewLeagueForm
from leagues.forms.teams import RosterForm
from leagues.services.create import LONGEST_NAME
from teams.models import LONGEST_NAME as LONGEST_TEAM_NAME

FINISHES = {
    "0": ("Top of the table", "The last round decides it."),
    "2": ("A final", "The top two play one more game."),
    "4": ("Top four", "Semi-finals and a final."),
    "8": ("Top eight", "Three more rounds."),
}
VISIBILITY = {
    "public": ("Public", "Anyone who can open this site can follow it and join."),
    "private": ("By QR code only", "Hidden from everyone who has not joined by your code."),
}


class MinutesForm(forms.Form):
    round_minutes = forms.IntegerField(
        label="Minutes in a round", min_value=FEWEST_MINUTES, max_value=MOST_MINUTES, initial=USUAL_MINUTES
    )


class NewEventForm(MinutesForm, NewLeagueForm):
    name = forms.CharField(label="Event name", max_length=LONGEST_NAME, initial="Club night")
    swiss_rounds = forms.IntegerField(
        label="Rounds", required=False, min_value=1, help_text="Leave it empty for just enough: 4 for 16 players."
    )
    playoff_teams = Tiles("How it ends", FINISHES, "0")
    visibility = Tiles("Who can see it", VISIBILITY, "public")

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        del self.fields["format"]
        # A script fills in the browser's own.
        self.fields["time_zone"] = forms.CharField(required=False, widget=forms.HiddenInput)

    def settings(self) -> dict[str, Any]:
        """As the service takes them."""
        given = super().settings()
        given["playoff_teams"] = int(given["playoff_teams"])
        if given["time_zone"] not in time_zones():
            del given["time_zone"]
        return given


class TeamForm(RosterForm):
    name = forms.CharField(label="Team name", max_length=LONGEST_TEAM_NAME)
