import secrets
from typing import Any

import msgspec
from django import forms

from core.forms import Tiles
from core.money import dollars
from core.refusals import Refusal
from core.time_zones import time_zones, zone_in_words
from games.rules.basics import SIDES, Json
from games.rules.record import MOST_BYTES
from games.rules.registry import GAMES, rulebook
from matches.clocks import TimeControl
from matches.models import Match
from matches.queries.frames import Encoded
from matches.queries.records import frames_of_record
from matches.queries.teams import playable_teams, usual_sides
from matches.services.challenges import Challenge
from teams.models import Team

OPPONENTS = {
    "anyone": ("Anyone", "Listed in the lobby."),
    "friend": ("A friend", "By link only."),
    "computer": ("The computer", "Always ready."),
    "screen": ("Same screen", "Take turns here."),
}
CLOCK_KINDS = {
    "none": ("No clock", "Take your time."),
    "live": ("Live", "In one sitting."),
    "bank": ("Time bank", "Days for the whole game."),
    "correspondence": ("Correspondence", "Days for each turn."),
}
HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
COLOURS = {"blue": ("Blue", ""), "red": ("Red", ""), "random": ("Either", "")}
CLOCK_FIELDS = {"none": (), "live": ("minutes", "increment"), "correspondence": ("days",)}


class TeamField(forms.ModelChoiceField):
    """Left empty, it asks for a new team that is ready to play."""

    def __init__(self, label: str, user_id: int | None, game: str) -> None:
        super().__init__(
            playable_teams(user_id, game),
            label=label,
            required=False,
            empty_label="A new team with a ready kit" if rulebook(game).armoury else "A new team",
            error_messages={"invalid_choice": "That is not one of your teams for this game."},
        )

    def label_from_instance(self, team: Team) -> str:
        details = [dollars(team.money)] if team.rulebook.armoury else []
        if team.circuit:
            details.append(f"in {team.circuit.name}")
        if team.at_stake:
            details.append("in a staked match")
        return f"{team.name} ({', '.join(details)})" if details else team.name


class PlayNowForm(forms.Form):
    game = forms.ChoiceField(choices=[(game, game) for game in GAMES])
    opponent = forms.ChoiceField(choices=[(opponent, opponent) for opponent in OPPONENTS])
    # The service checks it against the game's own levels.
    level = forms.CharField()


class ReadyForm(forms.Form):
    """What the page sends beside the loadout. The service checks the seed."""

    seed = forms.CharField(required=False, strip=False)
    opponent_money = forms.IntegerField(required=False)


class JoinForm(forms.Form):
    def __init__(self, user_id: int | None, match: Match, data: Any = None) -> None:
        super().__init__(data)
        self.fields["team"] = TeamField("Your team", user_id, match.game)
        self.teams = list(playable_teams(user_id, match.game))
        free = (team for team in self.teams if not (match.staked and (team.circuit_id or team.at_stake)))
        self.initial["team"] = next(free, None)


class ClockFields(forms.Form):
    """Mix this into a form, and draw it with `matches/parts/clock_fields.html`. Once valid, it has a `control`."""

    control: TimeControl

    clock = Tiles("Clock", CLOCK_KINDS, "none")
    minutes = forms.IntegerField(label="Minutes each", initial=20, required=False)
    increment = forms.IntegerField(label="Seconds added a turn", initial=15, required=False)
    days = forms.IntegerField(label="Days a turn", initial=2, required=False)
    bank_days = forms.IntegerField(label="Days each", initial=2, required=False)
    bank_hours = forms.IntegerField(label="And hours", initial=0, required=False)
    quiet = forms.BooleanField(label="Stop both clocks at night", initial=True, required=False)
    quiet_from = forms.TypedChoiceField(
        label="From", choices=HOURS, coerce=int, empty_value=None, initial=23, required=False
    )
    quiet_until = forms.TypedChoiceField(
        label="Until", choices=HOURS, coerce=int, empty_value=None, initial=8, required=False
    )
    quiet_zone = forms.ChoiceField(
        label="By the clocks in",
        choices=lambda: [(zone, zone_in_words(zone)) for zone in time_zones()],
        initial="UTC",
        required=False,
    )

    @staticmethod
    def clock_initial(clock: Json, time_zone: str) -> dict[str, Any]:
        """The initial values that show a saved clock. `time_zone` is offered if that has no quiet hours."""
        control = TimeControl.of(clock)
        initial: dict[str, Any] = {"clock": control.kind, "quiet_zone": control.time_zone or time_zone}
        if control.kind == "live":
            initial |= {"minutes": control.minutes, "increment": control.increment}
        if control.kind == "correspondence":
            initial["days"] = control.days
        if control.kind == "bank":
            initial |= {"bank_days": control.days, "bank_hours": control.hours, "quiet": bool(control.time_zone)}
        if control.time_zone:
            initial |= {"quiet_from": control.quiet_from, "quiet_until": control.quiet_until}
        return initial

    def clean(self) -> None:
        super().clean()
        if self.errors.keys() & ClockFields.base_fields.keys():
            return
        try:
            self.control = TimeControl.of(self._typed_clock())
        except Refusal as refusal:
            self.add_error("clock", refusal.detail)

    def chosen_clock(self) -> Json:
        """As it is stored, and as the API takes it."""
        return msgspec.to_builtins(self.control)

    def _typed_clock(self) -> Json:
        typed = self.cleaned_data
        clock = {"kind": typed["clock"]}
        if typed["clock"] != "bank":
            return clock | {name: typed[name] or 0 for name in CLOCK_FIELDS[typed["clock"]]}
        clock |= {"days": typed["bank_days"] or 0, "hours": typed["bank_hours"] or 0}
        if typed["quiet"]:
            clock |= {name: typed[name] for name in ("quiet_from", "quiet_until")}
            clock["time_zone"] = typed["quiet_zone"]
        return clock


class ChallengeForm(ClockFields):
    """Everything about a new match but the game's own options."""

    opponent = Tiles("Opponent", OPPONENTS, "anyone")
    side = Tiles("Your colour", COLOURS, "blue")

    def __init__(self, game: str, user_id: int | None, data: Any, wanted_team: str = "") -> None:
        super().__init__(data)
        self.game = game
        self.teams = list(playable_teams(user_id, game))
        team = next((team for team in self.teams if str(team.pk) == wanted_team), next(iter(self.teams), None))
        usual = usual_sides(game)
        self.team_sides = {each.pk: usual.get(each.roster, "blue") for each in self.teams}
        self.initial = {"team": team, "side": self.team_sides[team.pk] if team else "blue"}
        levels = {str(level): (level.capitalize(), "") for level in rulebook(game).levels}
        self.fields["level"] = Tiles("Level", levels, "normal")
        self.fields["team"] = TeamField("Your team", user_id, game)
        self.fields["second_team"] = TeamField("The other player’s team", user_id, game)
        stakes = "friendly" if team and (team.circuit_id or team.at_stake) else "staked"
        self.fields["stakes"] = Tiles("Stakes", _stakes(game), stakes)

    def challenge(self, options: Json) -> Challenge:
        chosen = self.cleaned_data
        return Challenge(
            self.game,
            chosen["opponent"],
            chosen["level"],
            chosen["team"],
            chosen["second_team"],
            side=secrets.choice(SIDES) if chosen["side"] == "random" else chosen["side"],
            staked=chosen["stakes"] == "staked",
            options=options,
            clock=self.control,
        )


def _stakes(game: str) -> dict[str, tuple[str, str]]:
    armoury = rulebook(game).armoury
    if armoury is None:
        return {
            "staked": ("For the record", "The result goes on both teams’ records."),
            "friendly": ("Friendly", "Neither record changes."),
        }
    staked = (
        f"The winner takes all the loser’s money, and the loser starts again with {dollars(armoury.losers_grant)}. "
        "It goes on both records. Weapons are never lost."
    )
    return {"staked": ("Staked", staked), "friendly": ("Friendly", "No money moves, and neither record changes.")}


class RecordForm(forms.Form):
    record = forms.FileField(
        label="Match record",
        help_text=f"A .json file of up to {MOST_BYTES // 1024 // 1024} MB.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )

    def clean_record(self) -> Encoded:
        try:
            return frames_of_record(self.cleaned_data["record"].read(MOST_BYTES + 1))
        except Refusal as error:
            reason = str(error)
            raise forms.ValidationError(reason[:1].upper() + reason[1:]) from None
