"""Comments, proposed times and announcements. The services check what they say."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms

from core.time_zones import time_zones
from leagues.forms.games import WallClockField
from leagues.models.arranging import LONGEST_ANNOUNCEMENT, LONGEST_COMMENT


class CommentForm(forms.Form):
    text = forms.CharField(label="Add a comment", widget=forms.Textarea({"rows": 2, "maxlength": LONGEST_COMMENT}))


class TimeForm(forms.Form):
    at = WallClockField(label="Propose a time")
    # The browser fills in its own. Without scripts it is the league's, which the page then names.
    zone = forms.CharField(widget=forms.HiddenInput({"data-reader-zone": ""}), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["at"].required = True

    def clean_zone(self) -> ZoneInfo | None:
        name = self.cleaned_data["zone"]
        if name and name not in time_zones():
            raise forms.ValidationError("This site does not know your device's time zone, so nothing was proposed.")
        return ZoneInfo(name) if name else None


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        label="Announcement",
        widget=forms.Textarea({"rows": 4, "maxlength": LONGEST_ANNOUNCEMENT}),
        help_text="Addresses become links. You can also write **bold**, *italic*, [words](address) and lists.",
    )
    pinned = forms.BooleanField(label="Pin it above the table", required=False, initial=True)
