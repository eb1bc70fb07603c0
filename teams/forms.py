from dataclasses import dataclass
from typing import Any

from django import forms

from core.forms import refusals_on
from core.refusals import Refusal
from games.rules.gear import Counter, GearTables, Roster, Weapon
from games.rules.registry import rulebooks
from games.rules.rulebook import Nameable, Rulebook
from games.tables.current import current_tables
from teams.models import LONGEST_COUNTER_NAME, LONGEST_MOTTO, LONGEST_NAME, Team
from teams.queries.identity import named_counters
from teams.queries.loadouts import Carried, Locker
from teams.services.identity import check_counter_name, check_motto

LARGEST_NUMBER = 2**53


@dataclass(frozen=True)
class Army:
    """What a new team can be: a game, with one of its rosters if it has any."""

    book: Rulebook
    roster: Roster | None

    @property
    def key(self) -> str:
        return f"{self.book.slug}:{self.roster_slug}"

    @property
    def roster_slug(self) -> str:
        return self.roster.slug if self.roster else ""


class NameForm(forms.Form):
    name = forms.CharField(label="Team name", max_length=LONGEST_NAME, widget=forms.TextInput({"autofocus": True}))


class NewTeamForm(NameForm):
    def __init__(self, *args: Any, game: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        armies = [
            Army(book, roster)
            for book in rulebooks()
            for roster in GearTables.of(current_tables(book.slug)).rosters_on_offer or [None]
        ]
        self.armies = {army.key: army for army in armies}
        first = next((army for army in armies if army.book.slug == game), armies[0])
        self.fields["army"] = forms.ChoiceField(choices=[(key, key) for key in self.armies], initial=first.key)


class IdentityForm(forms.Form):
    """The motto, and a field for each counter's name."""

    motto = forms.CharField(
        required=False, max_length=LONGEST_MOTTO, widget=forms.TextInput({"placeholder": "A few words to fight under"})
    )

    def __init__(self, data: Any, team: Team) -> None:
        super().__init__(data, initial={"motto": team.motto}, label_suffix="")
        self.counters = {f"name-{named.counter.key}": named for named in named_counters(team)}
        for field, (counter, nickname) in self.counters.items():
            self.fields[field] = forms.CharField(
                label=f"{counter.key}. {counter.name}" if team.roster else counter.name,
                required=False,
                initial=nickname,
                max_length=LONGEST_COUNTER_NAME,
                widget=forms.TextInput({"autocomplete": "off"}),
            )

    def clean(self) -> None:
        for field, text in list(self.cleaned_data.items()):
            with refusals_on(self, field):
                (check_motto if field == "motto" else check_counter_name)(text)

    def name_fields(self) -> list[tuple[Nameable, forms.BoundField]]:
        return [(named.counter, self[field]) for field, named in self.counters.items()]

    def names(self) -> dict[str, str]:
        return {named.counter.key: self.cleaned_data[field] for field, named in self.counters.items()}


class PurchaseForm(forms.Form):
    weapon = forms.CharField(required=False)
    kit = forms.CharField(required=False)
    price = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER)


class ReturnForm(forms.Form):
    """With no `item`, everything that can go back does."""

    item = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_NUMBER)


@dataclass(frozen=True)
class Item:
    pk: int
    weapon: Weapon
    suggested: int | None


@dataclass(frozen=True)
class Carrier:
    number: int
    counter: Counter
    items: list[Item]
    nickname: str = ""

    @property
    def name(self) -> str:
        return self.nickname or self.counter.name


class LoadoutForm(forms.Form):
    """A field for each piece of equipment: the number of the counter that carries it. Once valid, see `carried`."""

    carried: Carried

    def __init__(self, locker: Locker, data: Any = None, shown: Carried | None = None) -> None:
        self.locker = locker
        remembered = _carrier_of(locker.remembered() if shown is None else shown)
        super().__init__(data, initial={f"item-{pk}": number for pk, number in remembered.items()})
        for pk in locker.weapons:
            self.fields[f"item-{pk}"] = forms.IntegerField(
                required=False, min_value=1, max_value=len(locker.roster.counters), widget=forms.HiddenInput
            )

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError("That loadout names a counter that this team does not have.")
        try:
            self.carried = self.locker.check([[item.pk for item in carrier.items] for carrier in self.carriers()])
        except Refusal as error:
            raise forms.ValidationError(str(error)) from None

    def carriers(self) -> list[Carrier]:
        places = self._places()
        return [
            Carrier(number, counter, places.get(str(number), []), self.locker.team.counter_names.get(str(number), ""))
            for number, counter in enumerate(self.locker.roster.counters, 1)
        ]

    def left_behind(self) -> list[Item]:
        carried = {item.pk for carrier in self.carriers() for item in carrier.items}
        return [item for items in self._places().values() for item in items if item.pk not in carried]

    def _places(self) -> dict[str, list[Item]]:
        suggested = _carrier_of(self.locker.suggested())
        places: dict[str, list[Item]] = {}
        for pk, weapon in self.locker.weapons.items():
            places.setdefault(str(self[f"item-{pk}"].value()), []).append(Item(pk, weapon, suggested.get(pk)))
        return places


def _carrier_of(carried: Carried) -> dict[int, int]:
    return {pk: number for number, gear in enumerate(carried, 1) for pk in gear}


def loadout_form(team: Team, tables: GearTables, data: Any = None) -> LoadoutForm:
    return LoadoutForm(Locker(team, tables, team.circuit.gear_cap if team.circuit else None), data)
