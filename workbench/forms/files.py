from django import forms

from uploads.forms import PictureField
from workbench.services.art_frames import SIDE
from workbench.services.pack_file import LIMITS, MOST_BYTES, TOO_MANY_BYTES


class ArtForm(forms.Form):
    picture = PictureField(longest_side=SIDE)


class PackForm(forms.Form):
    file = forms.FileField(
        label="The pack",
        help_text=LIMITS,
        widget=forms.FileInput({"accept": ".zip", "data-most-bytes": MOST_BYTES, "data-too-large": TOO_MANY_BYTES}),
    )
    keep_others = forms.BooleanField(
        label="Keep what the pack lacks",
        required=False,
        help_text="Otherwise this site’s other additions are retired and its other art is removed, to match the pack.",
    )
