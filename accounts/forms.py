from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import CommonPasswordValidator
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.models import User
from accounts.services.guests import guest_of
from accounts.services.stop_emails import is_stopped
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
        self.fields["email"].help_text = "For a forgotten password, and to tell you when it is your turn."
        if not settings.MAIL_ENABLED:
            del self.fields["email"]

    def account(self, guest: User | None = None) -> User:
        """The account, not yet saved. A guest's becomes it, and so keeps their teams and matches."""
        user = User.objects.get(pk=guest.pk) if guest else User()
        user.username = self.cleaned_data["username"]
        user.email = self.cleaned_data.get("email", "")
        user.is_guest = False
        user.set_password(self.cleaned_data["password1"])
        return user

    def save(self, request: HttpRequest) -> User:
        limit("signup", address(request))
        user = self.account(guest_of(request))
        try:
            with transaction.atomic():
                user.save()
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


class MailForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["email", "email_turns"]
        labels = {"email": "Email address"}
        help_texts = {"email": "Other players never see it."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_stopped(self.instance.email):
            hint = "They were stopped by the link in one of them. Open that link again to let them through."
            self.fields["email_turns"].help_text = hint
