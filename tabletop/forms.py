from django import forms
from django.http import QueryDict

from games.rules.basics import SIDES, Side
from games.rules.gear import GearTables
from games.rules.rulebook import Rulebook
from teams.models import LONGEST_NAME, tables_for


class SideForm(forms.Form):
    """One side of a game with no league."""

    name = forms.CharField(max_length=LONGEST_NAME, required=False, label="Player or team")

    def __init__(self, book: Rulebook, side: Side, data: QueryDict | None) -> None:
        super().__init__(data, prefix=side)
        self.fields["name"].widget.attrs["placeholder"] = side.title()
        if not book.armoury:
            return
        rosters = [(each.slug, each.name) for each in GearTables.of(tables_for(book.slug, None)).rosters_on_offer]
        usual = rosters[SIDES.index(side) % len(rosters)][0]
        kits = [*((kit.slug, kit.name) for kit in book.armoury.kits), ("none", "Nothing yet")]
        self.fields["roster"] = forms.ChoiceField(choices=rosters, initial=usual)
        self.fields["kit"] = forms.ChoiceField(label="Weapons", choices=kits)
