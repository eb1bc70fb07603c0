from django import forms

from games.rules.basics import LEVELS, SIDES


class PlayFromForm(forms.Form):
    seq = forms.IntegerField(min_value=0)
    side = forms.ChoiceField(choices=[(side, side) for side in SIDES])
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS])
