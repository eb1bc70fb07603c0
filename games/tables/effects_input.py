"""The input for a weapon's effects, and the description of every effect that it and the API offer."""

import msgspec
from django import forms

from games.rules.basics import Json
from games.rules.effects.catalogue import EFFECTS
from games.rules.effects.notation import example


def effects_on_offer() -> list[Json]:
    return [
        {
            "key": effect.key,
            "name": effect.name,
            "rule": effect.rule,
            "fits": list(effect.fits),
            "numbers": msgspec.to_builtins(effect.numbers()),
            "example": example(effect),
        }
        for effect in EFFECTS.values()
    ]


class EffectsInput(forms.TextInput):
    """Plain text, which `static/js/workbench/effects.js` gives a picker."""

    class Media:
        # The Django admin reads this. The workbench's own script and styles import the same two files.
        css = {"all": ["css/effects.css"]}
        js = [forms.Script("js/workbench/effects.js", type="module")]

    def __init__(self, attrs: Json | None = None) -> None:
        super().__init__({**(attrs or {}), "data-effects": True, "spellcheck": "false", "autocapitalize": "off"})
