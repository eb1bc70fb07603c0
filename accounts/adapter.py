from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from rest_framework.authtoken.models import Token

from accounts.models import User
from accounts.services.guests import absorb, guest_of


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password do not match.",
        "username_taken": "That username is taken. Choose another.",
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes.",
        "enter_current_password": "That is not your current password.",
    }

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guest_of(request)
        super().login(request, user)
        if guest and guest != user:
            absorb(guest, user)
            messages.success(request, "The teams and matches you had as a guest are now in this account.")

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        # Whoever knew the old password could have fetched the token with it.
        Token.objects.filter(user=user).delete()

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
