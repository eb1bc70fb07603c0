"""Entering, adding, fining, withdrawing and replacing teams."""

from typing import Any, cast

from django import forms
from django.utils.html import format_html_join

from accounts.models import User
from core.forms import Tiles
from games.queries.introductions import introduction
from games.rules.gear import GearTables
from leagues.models import Entry, Season
from leagues.services.log import LONGEST_REASON
from teams.models import LONGEST_NAME, tables_for

MOST_AT_ONCE = 100


def reason_field(required: bool = False) -> forms.CharField:
    label = "Reason" if required else "Reason (optional)"
    return forms.CharField(label=label, required=required, max_length=LONGEST_REASON, help_text="It goes in the log.")


class RosterForm(forms.Form):
    """Offers a roster if the game has any."""

    def __init__(self, season: Season, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        league = season.league
        if league.rulebook.armoury:
            rosters = GearTables.of(tables_for(league.game, season.circuit)).rosters_on_offer
            introductions = [(roster.name, introduction(league.game, roster.slug)) for roster in rosters]
            self.fields["roster"] = forms.ChoiceField(
                choices=[(roster.slug, roster.name) for roster in rosters],
                help_text=format_html_join("", "<b>{}.</b> {}<br>", (each for each in introductions if each[1])),
            )


class EntryForm(RosterForm):
    name = forms.CharField(label="Team name", max_length=LONGEST_NAME)

    def __init__(self, season: Season, user: User, data: Any) -> None:
        super().__init__(season, data)
        free = user.teams.filter(game=season.league.game, circuit=None, archived=False, hidden=False)
        if not season.league.fresh_teams_only and free.exists():
            self.fields["name"].required = False
            self.fields["name"].label = "Or name a new team"
            self.fields["team"] = forms.ModelChoiceField(free, required=False, empty_label="A new team")
            self.order_fields(["team"])


class KeptTeamForm(RosterForm):
    """Fills its `computer` field with the levels that the league's game has."""

    def __init__(self, season: Season, data: Any, **kwargs: Any) -> None:
        super().__init__(season, data, **kwargs)
        levels = [(level, f"The computer ({level})") for level in season.league.rulebook.levels]
        cast(forms.ChoiceField, self.fields["computer"]).choices = [("", "Someone at the club, on paper"), *levels]


class AddTeamsForm(KeptTeamForm):
    names = forms.CharField(label="Team names", widget=forms.Textarea({"rows": 4}), help_text="One on each line.")
    computer = forms.ChoiceField(label="Played by", required=False)

    def clean_names(self) -> list[str]:
        names = [line for line in self.cleaned_data["names"].splitlines() if line.strip()]
        if len(names) > MOST_AT_ONCE:
            raise forms.ValidationError(f"Add {MOST_AT_ONCE} teams at a time here, or import a sheet under Files.")
        return names


class ReplacementForm(KeptTeamForm):
    name = forms.CharField(label="The new team’s name", max_length=LONGEST_NAME)
    computer = forms.ChoiceField(label="Played by", required=False)

    def __init__(self, season: Season, data: Any) -> None:
        super().__init__(season, data, prefix="replace")
        reserves = season.entries.filter(status=Entry.Status.PENDING).select_related("team")
        if reserves.exists():
            self.fields["name"].required = False
            self.fields["reserve"] = forms.ModelChoiceField(
                reserves, label="A team that is waiting", required=False, empty_label="None: make a new one"
            )
            self.order_fields(["reserve"])


class MoneyForm(forms.Form):
    prefix = "money"
    kind = Tiles("What it is", {"fine": ("A fine", ""), "grant": ("A grant", "")}, "fine")
    amount = forms.IntegerField(label="Amount ($)", min_value=1)
    reason = reason_field(required=True)

    def signed_amount(self) -> int:
        return self.cleaned_data["amount"] * (-1 if self.cleaned_data["kind"] == "fine" else 1)


class PointsForm(forms.Form):
    prefix = "points"
    kind = Tiles("What it is", {"deduction": ("A deduction", ""), "award": ("An award", "")}, "deduction")
    points = forms.FloatField(label="Points", min_value=0.01, widget=forms.NumberInput({"step": "any"}))
    reason = forms.CharField(label="Reason", max_length=LONGEST_REASON, help_text="It is shown in the table.")

    def signed_points(self) -> float:
        return self.cleaned_data["points"] * (-1 if self.cleaned_data["kind"] == "deduction" else 1)


class WithdrawalForm(forms.Form):
    prefix = "withdraw"
    games = Tiles(
        "Its games",
        {
            "forfeit": ("Forfeit the rest", "Its results stand, and its remaining opponents win."),
            "annul": ("Annul them all", "They leave the table. Money already won or lost stays put."),
        },
        "forfeit",
    )
    waive = forms.BooleanField(label="The forfeits move no money", required=False)
    reason = reason_field()

    def terms(self) -> dict[str, Any]:
        """As the service takes them."""
        given = self.cleaned_data
        return {"annul": given["games"] == "annul", "waive": given["waive"], "reason": given["reason"]}
