import secrets
from typing import Any

from django import forms

from core.forms import Tiles
from core.money import dollars
from core.refusals import Refusal
from games.rules.basics import LEVELS, SIDES, Json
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
CLOCKS = {
    "none": ("No clock", "Take your time."),
    "live": ("Live", "In one sitting."),
    "correspondence": ("Correspondence", "Over days."),
}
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
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS])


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


class ChallengeForm(forms.Form):
    """Everything about a new match but the game's own options."""

    opponent = Tiles("Opponent", OPPONENTS, "anyone")
    level = Tiles("Level", {level: (level.capitalize(), "") for level in LEVELS}, "normal")
    side = Tiles("Your colour", COLOURS, "blue")
    clock = Tiles("Clock", CLOCKS, "none")
    minutes = forms.IntegerField(label="Minutes each", initial=20, required=False)
    increment = forms.IntegerField(label="Seconds added a turn", initial=15, required=False)
    days = forms.IntegerField(label="Days a turn", initial=2, required=False)

    def __init__(self, game: str, user_id: int | None, data: Any, wanted_team: str = "") -> None:
        super().__init__(data)
        self.game = game
        self.teams = list(playable_teams(user_id, game))
        team = next((team for team in self.teams if str(team.pk) == wanted_team), next(iter(self.teams), None))
        usual = usual_sides(game)
        self.team_sides = {each.pk: usual.get(each.roster, "blue") for each in self.teams}
        self.initial = {"team": team, "side": self.team_sides[team.pk] if team else "blue"}
        self.fields["team"] = TeamField("Your team", user_id, game)
        self.fields["second_team"] = TeamField("The other player’s team", user_id, game)
        stakes = "friendly" if team and (team.circuit_id or team.at_stake) else "staked"
        self.fields["stakes"] = Tiles("Stakes", _stakes(game), stakes)

    def clean(self) -> None:
        if self.errors:
            return
        chosen = self.cleaned_data
        numbers = {name: chosen[name] or 0 for name in CLOCK_FIELDS[chosen["clock"]]}
        try:
            self.control = TimeControl.of({"kind": chosen["clock"], **numbers})
        except Refusal as refusal:
            self.add_error("clock", refusal.detail)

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
