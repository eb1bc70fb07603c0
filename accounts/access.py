"""Who is asking, and whether they are signed in, signed up or an admin."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import SAFE_METHODS, IsAdminUser
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.models import User
from core.refusals import Forbidden, Missing


class SignedIn(HttpRequest):
    """The type of a request that has passed `require_login` or `require_account`."""

    user: User


def require_login(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For players, guests among them."""
    return login_required(view)


def require_account(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For players with an account of their own. A guest is asked to sign up first."""

    @wraps(view)
    def guarded(request: SignedIn, **kwargs: Any) -> HttpResponse:
        if request.user.is_guest:
            return redirect_to_login(request.get_full_path(), "account_signup")
        return view(request, **kwargs)

    return require_login(guarded)


def caller(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


class AdminsOnly(IsAdminUser):
    message = "Only the site's admins may do that."


class AdminsWrite(AdminsOnly):
    def has_permission(self, request: Request, view: APIView) -> bool:
        return request.method in SAFE_METHODS or super().has_permission(request, view)


def require_admin(user: User | AnonymousUser) -> None:
    if not (user.is_active and user.is_staff):
        raise Forbidden("admins_only", "Only the site's admins may do that.")


def needs_mail(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.MAIL_ENABLED:
            raise Missing("no_mail", "This site sends no email. Ask whoever runs it to set a new password for you.")
        return view(request, **kwargs)

    return guarded
