"""The site's settings and invitations. The services check what they say."""

from django import forms

from accounts.models import SiteSettings
from accounts.models.site import LONGEST_NAME, LONGEST_NOTE, LONGEST_TEXTS
from core.forms import Tiles
from moderation.forms.fields import Prose
from moderation.services.site import LOGO_SIDE, MOST_DAYS, MOST_PLACES, USUAL_DAYS
from uploads.forms import PictureField


class SettingsForm(forms.Form):
    name = forms.CharField(
        max_length=LONGEST_NAME, help_text="It heads every page, and signs emails and link previews."
    )
    logo = PictureField(required=False, longest_side=LOGO_SIDE)
    no_logo = forms.BooleanField(label="Go back to the usual logo", required=False)
    welcome = Prose("Welcome", LONGEST_TEXTS["welcome"], 4, "Shown on the front page.")
    contact = Prose("Contact", LONGEST_TEXTS["contact"], 3, "How to reach you. Anyone can read it.")
    privacy = Prose("Privacy notice", LONGEST_TEXTS["privacy"], 8, "Linked from sign-up and the foot of the page.")
    signup = Tiles(
        "Sign-up",
        {
            "open": ("Open", "Anyone can make an account."),
            "invitation": ("By invitation", "Only with a link from you."),
        },
        SiteSettings.Signup.OPEN,
    )
    league_links_admit = forms.BooleanField(
        label="A league’s invitation link also lets people sign up",
        required=False,
        help_text="Any member can start a league, so any member can then bring people in.",
    )
    guests = forms.BooleanField(
        label="Guests may play without an account",
        required=False,
        help_text="When this is off, today’s guests can finish their matches but start nothing new.",
    )


class InvitationForm(forms.Form):
    note = forms.CharField(
        label="Whom it is for", max_length=LONGEST_NOTE, required=False, help_text="Only you see this."
    )
    places = forms.IntegerField(label="People", min_value=1, max_value=MOST_PLACES, initial=1)
    days = forms.IntegerField(label="Days that it lasts", min_value=1, max_value=MOST_DAYS, initial=USUAL_DAYS)
