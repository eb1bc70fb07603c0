from typing import Any, NamedTuple

from django import forms

from core.crests.design import Crest
from core.crests.parts import CHOICES, Part

LABELS = {
    "shape": "Shape",
    "colour": "Colour",
    "pattern": "Pattern",
    "pattern_colour": "Pattern’s colour",
    "emblem": "Emblem",
    "emblem_colour": "Emblem’s colour",
}


class Group(NamedTuple):
    """One row of choices in `parts/crest_editor.html`."""

    field: forms.BoundField
    parts: dict[str, Part]


class CrestForm(forms.Form):
    """Once valid, its `cleaned_data` is what `Crest.changed` takes."""

    # The parts in the order of a crest's code, from which the page's script builds a picture's address.
    order = " ".join(Crest._fields)

    def __init__(self, data: Any, crest: Crest) -> None:
        super().__init__(data, initial=crest._asdict())
        self.saved = crest
        for name, label in LABELS.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=[(key, key) for key in CHOICES[name]])

    def groups(self) -> list[Group]:
        return [Group(field, CHOICES[field.name]) for field in self]

    def shown(self) -> Crest:
        """What was chosen, so that a refusal elsewhere on the page loses nothing."""
        return self.saved.changed(self.cleaned_data) if self.is_valid() else self.saved
