"""Who may open a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from accounts.models import User


class SignedIn(HttpRequest):
    """The type of a request that has passed `signed_in` or `signed_up`."""

    user: User


def signed_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For players, guests among them."""
    return login_required(view)


def signed_up(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For players with an account of their own. A guest is asked to sign up first."""

    @wraps(view)
    def guarded(request: SignedIn, **kwargs: Any) -> HttpResponse:
        if request.user.is_guest:
            return redirect_to_login(request.get_full_path(), "account_signup")
        return view(request, **kwargs)

    return signed_in(guarded)
