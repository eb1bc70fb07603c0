"""The ways into an account that need more than allauth does: an invitation, or keeping a guest's teams."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.services.admission import check_admission, invitation_in
from accounts.services.guests import absorb, guest_of
from core.refusals import Forbidden


class SignUp(allauth.SignupView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            check_admission(invitation_in(request))
        except Forbidden as refusal:
            return render(request, "account/signup_closed.html", {"refusal": refusal}, status=refusal.status)
        return super().dispatch(request, *args, **kwargs)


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
