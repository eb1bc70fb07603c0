"""Who may keep order. The site's owners are its superusers; other staff only edit the games' tables."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.access import SignedIn, require_login
from accounts.models import User
from core.refusals import Forbidden
from teams.access import Visitor

OWNERS_ONLY = "Only the site's owner may do that."


def site_owners() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def is_site_owner(visitor: Visitor) -> bool:
    return visitor.is_active and visitor.is_superuser


def require_site_owner(visitor: Visitor) -> None:
    if not is_site_owner(visitor):
        raise Forbidden("site_owners_only", OWNERS_ONLY)


def site_owners_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: SignedIn, **kwargs: Any) -> HttpResponse:
        require_site_owner(request.user)
        return view(request, **kwargs)

    return require_login(guarded)


class SiteOwnersOnly(BasePermission):
    message = OWNERS_ONLY
    code = "site_owners_only"

    def has_permission(self, request: Request, view: APIView) -> bool:
        return is_site_owner(request.user)
