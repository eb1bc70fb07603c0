from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import Device, User
from accounts.services.devices import SESSION_KEY
from accounts.services.guests import absorb, guest_of
from accounts.services.mail_queue import queue_mail
from accounts.services.mail_settings import offer_to_confirm
from accounts.services.passwords import forget_wrong_passwords


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": "That username and password do not match.",
        "username_taken": "That username is taken. Choose another.",
        "enter_current_password": "That is not your current password.",
    }

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guest_of(request)
        super().login(request, user)
        if guest and guest != user:
            absorb(guest, user)
            messages.success(request, "The teams and matches you had as a guest are now in this account.")

    def logout(self, request: HttpRequest) -> None:
        """Whoever uses this browser next must not see the last person's notices."""
        if device := request.session.get(SESSION_KEY):
            Device.objects.filter(pk=device, user=request.user.pk).delete()
        super().logout(request)

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        forget_wrong_passwords(user.username)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        if user.email_status == User.EmailStatus.UNCONFIRMED:
            # Its reader can confirm it without signing in, and then ask again.
            offer_to_confirm(user)
            return
        message = self.render_mail("account/email/password_reset_key", user.email, context)
        queue_mail(user, message.subject, message.body, topic="password reset", stoppable=False)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
