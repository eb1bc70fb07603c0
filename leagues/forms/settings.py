"""Founding a league, and its settings."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms

from core.forms import Tiles
from core.time_zones import time_zones
from games.forms.options import RuleSetField
from games.money import money_presets
from games.queries.options import starting_options_and_board
from games.rules.registry import rulebooks
from games.rules.rulebook import Rulebook
from leagues.forms.money import OWN_AMOUNTS, OWN_TILE, FirstMoneyField, MoneyPresetField, loan_field
from leagues.maths.standings import TIEBREAKS
from leagues.models import Season
from leagues.queries.warnings import season_clock_warning
from leagues.services.create import LEAGUE_SETTINGS, LONGEST_DESCRIPTION, LONGEST_NAME
from leagues.services.settings import MONEY, current_settings
from matches.forms import ClockFields

FORMATS = {
    "open": ("Open", "Any two teams play whenever they like. Best for a club night."),
    "round_robin": ("Round robin", "Everyone meets everyone once. Best for 4 to 10 teams."),
    "double_round_robin": ("Double round robin", "Everyone meets twice, once in each colour."),
    "swiss": ("Swiss", "A few rounds against teams on like points. Best for a big field."),
    "knockout": ("Knockout", "A seeded bracket: lose and you are out."),
}
VISIBILITY = {
    "public": ("Public", "Anyone can find it, follow it and enter."),
    "private": ("By invitation", "Hidden from everyone who has not joined by your link."),
}
POINTS = ("win", "draw", "loss")
PLACES = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


class LeagueForm(forms.Form):
    name = forms.CharField(label="League name", max_length=LONGEST_NAME)
    format = Tiles("Format", FORMATS, "round_robin")
    visibility = Tiles("Who can see it", VISIBILITY, "public")
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial="UTC",
        help_text="Deadlines are set and shown in this zone.",
    )

    def settings(self) -> dict[str, Any]:
        """As the services take them."""
        given = dict(self.cleaned_data)
        return given | {"public": given.pop("visibility") == "public"}


class FirstRulesField(RuleSetField):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        # Each is the slug of a choice, and something that is lopsided about it on the board that it starts on.
        self.cautions = [
            (rule_set.slug, caution.text)
            for rule_set in book.rule_sets
            for caution in book.cautions_for(starting_options_and_board(book.slug, rule_set.slug))
        ]


class GameFields(NamedTuple):
    game: str
    rules: forms.BoundField
    money: forms.BoundField | None


class NewLeagueForm(LeagueForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        games = {book.slug: (book.name, book.blurb) for book in rulebooks()}
        self.fields["game"] = Tiles("Game", games, next(iter(games)))
        for book in rulebooks():
            self.fields[f"rules_{book.slug}"] = FirstRulesField(book)
            if money_presets(book.slug).presets:
                self.fields[f"money_{book.slug}"] = FirstMoneyField(book)

    def game_fields(self) -> Iterator[GameFields]:
        """The page shows those of the chosen game."""
        for book in rulebooks():
            money = f"money_{book.slug}"
            yield GameFields(book.slug, self[f"rules_{book.slug}"], self[money] if money in self.fields else None)

    def settings(self) -> dict[str, Any]:
        given = super().settings()
        game = given["game"]
        rules = given[f"rules_{game}"] or self.fields[f"rules_{game}"].initial
        given["options"] = starting_options_and_board(game, rules)
        if (offered := money_presets(game)).presets:
            given["money_preset"] = given[f"money_{game}"] or offered.starting_under(rules).slug
        return given


class SettingsForm(ClockFields, LeagueForm):
    description = forms.CharField(
        required=False,
        max_length=LONGEST_DESCRIPTION,
        widget=forms.Textarea({"rows": 3}),
        help_text="Where and when you meet, and any rules of your own.",
    )
    approve_entries = forms.BooleanField(label="An organiser approves each entry", required=False)
    fresh_teams_only = forms.BooleanField(
        required=False, help_text="Switch this off to let players bring existing teams, with their money and gear."
    )
    swiss_rounds = forms.IntegerField(required=False, help_text="Leave it empty for just enough to find a winner.")
    review_pairings = forms.BooleanField(
        label="Review each round’s pairings first",
        required=False,
        help_text="Players see a round only once you have published it, and you can swap teams before that.",
    )
    playoff_teams = forms.IntegerField(
        label="Teams in the play-offs", help_text="The top teams go on to a knockout. With 0, the table decides."
    )
    win = forms.FloatField(label="Points for a win")
    draw = forms.FloatField(label="For a draw")
    loss = forms.FloatField(label="For a loss")
    days_per_round = forms.IntegerField(label="Days between deadlines")
    at_deadline = forms.ChoiceField(
        label="Games still unplayed at a deadline", choices=Season.AtDeadline.choices, widget=forms.RadioSelect
    )
    pin_tables = forms.BooleanField(
        label="Pin the game’s tables for this season",
        required=False,
        help_text="Prices and statistics stay as they are today, whatever the site’s admins change.",
    )
    starting_money = forms.IntegerField(label="Starting money ($)")
    losers_grant = forms.IntegerField(
        label="Loser’s grant ($)", help_text="What a team starts again with after a loss."
    )
    purse = forms.IntegerField(
        label="Winner’s purse ($)",
        help_text="Paid on top of the loser’s money. Teams tend to spend all they have, so with no purse a win pays "
        "less than a loss and costly guns are bought on day one or never.",
    )
    gear_cap = forms.IntegerField(
        label="Gear cap ($)", required=False, help_text="The most a team may field in a match. Empty means no cap."
    )

    def __init__(self, season: Season, data: Any) -> None:
        league = season.league
        initial = {key: getattr(league, key) for key in LEAGUE_SETTINGS} | current_settings(season)
        initial |= dict(zip(POINTS, season.points, strict=True)) | dict(zip(PLACES, season.tiebreaks, strict=False))
        initial |= self.clock_initial(season.clock, league.time_zone)
        initial["visibility"] = "public" if league.public else "private"
        self._presets = money_presets(league.game)
        preset = self._presets.matching(initial)
        initial["money_preset"] = preset.slug if preset else OWN_AMOUNTS
        super().__init__(data, initial=initial)
        self.clock_warning = season_clock_warning(season)
        self.fields["clock"].label = "Clock for online games"
        self.fields["gear_loan"] = loan_field(season.circuit.gear_loan)
        if self._presets.presets:
            self.fields["money_preset"] = MoneyPresetField(league.game, last=OWN_TILE)
        for place in PLACES:
            self.fields[place] = forms.ChoiceField(choices=[("", "None"), *TIEBREAKS.items()], required=False)
        if league.rulebook.armoury is None:
            for key in MONEY:
                del self.fields[key]
        for key in self._fixed(season):
            self.fields[key].disabled = True

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[place] for place in PLACES]

    def settings(self) -> dict[str, Any]:
        given = super().settings()
        if given.get("gear_loan") is None:
            given.pop("gear_loan", None)
        # The amounts are hidden while a preset is chosen, so the preset's own replace them.
        for preset in self._presets.presets:
            if preset.slug == given["money_preset"]:
                given |= preset.settings
        return given | {
            "points": [given[key] for key in POINTS],
            "tiebreaks": [given[place] for place in PLACES if given[place]],
            "clock": self.chosen_clock(),
        }

    def _fixed(self, season: Season) -> list[str]:
        if season.finished:
            return [key for key in self.fields if key not in (*LEAGUE_SETTINGS, "visibility")]
        fixed = ["format", "swiss_rounds"] if season.rounds.exists() else []
        return [*fixed, *POINTS, *PLACES, "playoff_teams"] if season.stage == Season.Stage.KNOCKOUT else fixed
