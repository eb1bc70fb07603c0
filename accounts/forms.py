from itertools import product
from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import CommonPasswordValidator
from django.db import IntegrityError, transaction
from django.http import HttpRequest, QueryDict

from accounts.models import Notice, User
from accounts.queries.notices import EMAIL, PUSH, Choices, has_chosen
from accounts.services.admission import admit, invitation_in
from accounts.services.guests import guest_of
from accounts.services.mail_settings import offer_to_confirm
from core.rate_limits import address, limit
from core.refusals import Conflict


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].help_text = ""
        self.fields["login"].widget.attrs |= {"autofocus": True, "autocapitalize": "none"}


class SignupForm(allauth.SignupForm):
    """The one definition of a valid new account, for the page, the API and the first admin."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Other players see it. Letters, digits and . _ - with no spaces."
        self.fields["username"].widget.attrs |= {"autofocus": True, "autocapitalize": "none"}
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["email"].help_text = "For a forgotten password, and for notices such as your turn."
        if not settings.MAIL_ENABLED:
            del self.fields["email"]

    def account(self, guest: User | None = None) -> User:
        """The account, not yet saved. A guest's becomes it, and so keeps their teams and matches."""
        user = User.objects.get(pk=guest.pk) if guest else User()
        user.username = self.cleaned_data["username"]
        user.email = self.cleaned_data.get("email", "")
        if user.email:
            user.email_status = User.EmailStatus.UNCONFIRMED
        user.is_guest = False
        user.set_password(self.cleaned_data["password1"])
        return user

    def save(self, request: HttpRequest, invitation: str = "") -> User:
        limit("signup", address(request))
        user = self.account(guest_of(request))
        try:
            with transaction.atomic():
                admit(invitation or invitation_in(request))
                user.save()
                offer_to_confirm(user)
        except IntegrityError:
            raise Conflict("username_taken", "Someone has just taken that username. Choose another.") from None
        return user


class FirstAdminForm(SignupForm):
    def clean_password1(self) -> str:
        CommonPasswordValidator().validate(self.cleaned_data["password1"])
        return self.cleaned_data["password1"]


class ResetPasswordForm(allauth.ResetPasswordForm):
    def clean_email(self) -> str:
        """Only an account's present address counts. allauth would also look in a list of its own."""
        email = self.cleaned_data["email"]
        self.users = list(User.objects.filter(email__iexact=email, is_active=True))
        return email


class MailForm(forms.Form):
    email = forms.EmailField(
        label="Email address", max_length=254, required=False, help_text="Other players never see it."
    )
    email_turns = forms.BooleanField(label="Email me when it is my turn", required=False)


class NoticesForm(forms.Form):
    """A box for each kind of notice and each way of getting it."""

    HINTS = {
        Notice.Kind.TURN: "When you have left a match waiting.",
        Notice.Kind.MATCH_START: "When it starts while you are elsewhere.",
        Notice.Kind.CHALLENGE: "When a player asks you for a game.",
        Notice.Kind.ARRANGING: "When your opponent writes about a league game.",
        Notice.Kind.PAIRING: "When your next league game is known.",
        Notice.Kind.DEADLINE: "A day before, if your game is still to finish.",
        Notice.Kind.CONFIRM_RESULT: "When a reported game needs your answer.",
        Notice.Kind.NUDGE: "When an organiser is waiting for you.",
        Notice.Kind.ANNOUNCEMENT: "When an organiser has news for the league.",
        Notice.Kind.MODERATION: "When something of yours is hidden or changed. Owners also hear of reports.",
    }

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.ways = (EMAIL, PUSH) if settings.MAIL_ENABLED else (PUSH,)
        for kind, way in product(Notice.Kind, self.ways):
            self.fields[f"{way}_{kind}"] = forms.BooleanField(
                required=False,
                initial=has_chosen(user, kind, way),
                widget=forms.CheckboxInput({"aria-label": f"{kind.label}, by {way}"}),
            )

    def rows(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        return [(kind.label, self.HINTS[kind], [self[f"{way}_{kind}"] for way in self.ways]) for kind in Notice.Kind]

    def choices(self) -> Choices:
        return {kind: {way: self.cleaned_data[f"{way}_{kind}"] for way in self.ways} for kind in Notice.Kind}
