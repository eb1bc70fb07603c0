"""The ways into an account at which a guest would otherwise lose their teams."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from django.http import HttpRequest, HttpResponse

from accounts.services.guests import absorb, guest_of


class ChooseNewPassword(allauth.PasswordResetFromKeyView):
    def logout(self) -> None:
        """A reset link signs out whoever else is signed in. A guest stays, and brings their teams on signing in."""
        if not guest_of(self.request):
            super().logout()


def keeping_guests_things(sign_in: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a sign-in page that is not allauth's."""

    @wraps(sign_in)
    def view(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        guest = guest_of(request)
        response = sign_in(request, *args, **kwargs)
        if guest and request.user.is_authenticated and request.user != guest:
            absorb(guest, request.user)
        return response

    return view
