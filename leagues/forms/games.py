"""Results, forfeits, corrections, deadlines and pairings."""

from copy import copy
from datetime import datetime
from typing import Any

from django import forms

from core.forms import Tiles
from leagues.forms.teams import reason_field
from leagues.models import Fixture, Report, Season
from leagues.queries.results import names_in
from leagues.services.log import LONGEST_REASON
from leagues.services.results import MOST_KILLS
from teams.models import Result
from teams.services.corrections import Amendment

KILLS = ("blue_kills", "red_kills")


class WallClockField(forms.DateTimeField):
    """A time as it was typed, for a service to read in the league's zone."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
        super().__init__(widget=widget, required=False, **kwargs)

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        return moment and moment.replace(tzinfo=None)


class DeadlineForm(forms.Form):
    deadline = WallClockField()
    and_later = forms.BooleanField(required=False)


class BoardForm(forms.Form):
    board = forms.CharField(required=False)


class SwapForm(forms.Form):
    def __init__(self, season: Season, data: Any) -> None:
        super().__init__(data)
        teams = season.entrants().order_by("team__name")
        for key, label in (("one", "Swap"), ("other", "With")):
            self.fields[key] = forms.ModelChoiceField(teams, label=label, empty_label="Choose a team")


class ScoreForm(forms.Form):
    def __init__(self, blue: str, red: str, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.outcomes = {"blue": (f"{blue} won", ""), "draw": ("A draw", ""), "red": (f"{red} won", "")}
        self.ask_winner()
        for key, name in zip(KILLS, (blue, red), strict=True):
            self.fields[key] = forms.IntegerField(
                label=f"Kills by {name}", min_value=0, max_value=MOST_KILLS, required=False
            )

    def ask_winner(self) -> None:
        self.fields["winner"] = Tiles("Result", self.outcomes, "")
        self.fields["winner"].error_messages["required"] = "Say who won."

    def score(self) -> dict[str, Any]:
        return {"winner": self.cleaned_data["winner"]} | {key: self.cleaned_data[key] or 0 for key in KILLS}


class PaperGameForm(ScoreForm):
    """A game between any two teams."""

    def __init__(self, season: Season, data: Any, **kwargs: Any) -> None:
        super().__init__("Blue", "Red", data, **kwargs)
        for side in ("blue", "red"):
            teams = season.entrants().order_by("team__name")
            self.fields[side] = forms.ModelChoiceField(teams, label=f"{side.title()} team", empty_label="Choose a team")

    def game(self) -> dict[str, Any]:
        return self.score() | {side: self.cleaned_data[side] for side in ("blue", "red")}


class FixtureResultForm(ScoreForm):
    def __init__(self, fixture: Fixture, data: Any) -> None:
        self.fixture = fixture
        super().__init__(str(fixture.blue), str(fixture.red), data)
        self.fields["swapped"] = forms.BooleanField(
            label=f"They swapped colours: {fixture.red} was Blue", required=False
        )

    def game(self) -> dict[str, Any]:
        blue, red = self.fixture.sides()
        game = self.score() | {"blue": blue, "red": red, "fixture": copy(self.fixture)}
        if self.cleaned_data["swapped"]:
            winner = {"blue": "red", "red": "blue"}.get(self.cleaned_data["winner"], "draw")
            game |= {"blue": red, "red": blue, "winner": winner}
            game |= {"blue_kills": game["red_kills"], "red_kills": game["blue_kills"]}
        return game


class DisputeForm(ScoreForm):
    """It starts from the reported score, since often only one figure is wrong."""

    reason = forms.CharField(label="What is wrong?", max_length=LONGEST_REASON)

    def __init__(self, report: Report, data: Any) -> None:
        initial = {key: getattr(report, key) for key in ("winner", *KILLS)}
        super().__init__(str(report.blue), str(report.red), data, initial=initial)
        self.outcomes["none"] = ("No result", "It was not played, or not finished.")
        self.ask_winner()

    def dispute(self) -> dict[str, Any]:
        score = {} if self.cleaned_data["winner"] == "none" else self.score()
        return score | {"reason": self.cleaned_data["reason"]}


class ForfeitForm(forms.Form):
    prefix = "forfeit"
    waive = forms.BooleanField(
        label="Waive the money",
        required=False,
        help_text="Otherwise it settles like a resignation, so that staying away never protects a purse.",
    )
    reason = reason_field()

    def __init__(self, fixture: Fixture, data: Any) -> None:
        super().__init__(data)
        absentees = {
            "blue": (str(fixture.blue), ""),
            "red": (str(fixture.red), ""),
            "both": ("Both", "No money moves."),
        }
        self.fields["absent"] = Tiles("Who forfeits", absentees, "")
        self.fields["absent"].error_messages["required"] = "Say who forfeits."


class CorrectionForm(ScoreForm):
    moves_money = forms.BooleanField(label="Money changes hands", required=False)
    reason = reason_field()

    def __init__(self, result: Result, data: Any) -> None:
        initial = {key: getattr(result, key) for key in (*KILLS, "moves_money")}
        initial["winner"] = "void" if result.void else result.winner
        super().__init__(*names_in(result), data, initial=initial)
        if result.kind == Result.Kind.FORFEIT:
            self.outcomes["neither"] = ("Both forfeited", "")
        self.outcomes["void"] = ("Void", "As if never played.")
        self.ask_winner()

    def amendment(self) -> Amendment:
        score = self.score()
        if score["winner"] == "void":
            return Amendment(void=True)
        return Amendment(**score, void=False, moves_money=self.cleaned_data["moves_money"])
