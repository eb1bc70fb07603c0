"""Reporting a thing, and acting on it. The services check what these say."""

from django import forms

from moderation.forms.fields import Prose
from moderation.models import LONGEST_REASON, Act


class ReportForm(forms.Form):
    reason = Prose("What is wrong with it?", LONGEST_REASON, 3, "You may leave this empty.")


class ActForm(forms.Form):
    act = forms.ChoiceField(choices=Act.choices, error_messages={"required": "Choose what to do."})
    name = forms.CharField(label="New name", required=False)
    username = forms.CharField(label="Their username", required=False)
    reason = Prose("Reason", LONGEST_REASON, 2, "It goes in the log, and to whoever made this. It may be empty.")
