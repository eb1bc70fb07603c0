from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from core.rate_limits import address, limit


class LimitedBackend(AuthenticationBackend):
    """Every password is checked here, so the sign-in page, the admin's and the API share one limit."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        if request is not None:
            limit("login", address(request))
        return super().authenticate(request, **credentials)
