from typing import Any

from django import forms

from games.rules.gear import GearTables
from games.rules.rulebook import Rulebook
from teams.models import LONGEST_NAME


class NewCampaignForm(forms.Form):
    name = forms.CharField(
        label="Team name", max_length=LONGEST_NAME, required=False, help_text="Leave it empty, and we will pick one."
    )

    def __init__(self, book: Rulebook, data: Any) -> None:
        super().__init__(data)
        self.rosters = GearTables.of(book.printed_tables()).rosters_on_offer
        if self.rosters:
            choices = [(roster.slug, roster.name) for roster in self.rosters]
            self.fields["roster"] = forms.ChoiceField(choices=choices, initial=choices[0][0])
