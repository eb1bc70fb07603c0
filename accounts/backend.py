from functools import partial
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from accounts.models import User
from accounts.services.passwords import try_password
from core.rate_limits import address, limit


class LimitedBackend(AuthenticationBackend):
    """Every password is checked here, so the sign-in page, the admin's and the API share the same limits."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        check = partial(super().authenticate, request, **credentials)
        if request is None:
            return check()
        limit("login", address(request))
        return try_password(credentials.get("username") or "", check, address(request))

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        # Where two stored names differ only in letter case, allauth finds neither. The exact spelling finds each.
        if user := User.objects.filter(username=username).first():
            return self._check_password(user, password)
        return super()._authenticate_by_username(username, password)
