"""Who may sign up while the site is by invitation only."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from urllib.parse import urlsplit

from django.apps import apps
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from accounts.models import Invitation, SiteSettings
from accounts.queries.site import site_settings
from core.pages import way_back
from core.refusals import Forbidden


def invitation_in(request: HttpRequest) -> str:
    """The key in a sign-up page's own address, or else in that of the league's link that sent the visitor there."""
    if key := request.GET.get("invitation", ""):
        return key
    try:
        slots = resolve(urlsplit(way_back(request).get("next", "")).path).kwargs
    except Resolver404:
        return ""
    return slots.get("key") or slots.get("token") or ""


def check_admission(key: str) -> None:
    """Refuse unless the holder of `key`, which may be empty, could sign up now."""
    site = site_settings()
    if not (_needs_no_invitation(site, key) or _usable(key).exists()):
        raise _refusal(site, key)


def admit(key: str) -> None:
    """Use up a place on the invitation. Call this in the transaction that saves the account."""
    site = site_settings()
    # Of two people who race for the last place, only one updates the row.
    if not (_usable(key).update(used=F("used") + 1) or _needs_no_invitation(site, key)):
        raise _refusal(site, key)


def _usable(key: str) -> QuerySet[Invitation]:
    if not key.isprintable():
        return Invitation.objects.none()
    return Invitation.objects.filter(key=key, used__lt=F("places"), expires_at__gt=timezone.now())


def _needs_no_invitation(site: SiteSettings, key: str) -> bool:
    return site.signup_is_open or (site.league_links_admit and _is_league_link(key))


def _is_league_link(key: str) -> bool:
    return bool(key) and key.isprintable() and any(is_good(key) for is_good in _link_checks())


@cache
def _link_checks() -> list[Callable[[str], bool]]:
    """The app that hands out a kind of link says whether a key is good, through `ADMITS` in its `access.py`."""
    with_access = [app for app in apps.get_app_configs() if module_has_submodule(app.module, "access")]
    modules = [import_module(f"{app.name}.access") for app in with_access]
    return [module.ADMITS for module in modules if hasattr(module, "ADMITS")]


def _refusal(site: SiteSettings, key: str) -> Forbidden:
    if not key:
        return Forbidden("invitation_needed", f"You need an invitation to sign up to {site.name}.")
    if _is_league_link(key):
        detail = f"That link is for a league. To sign up you also need an invitation from the owner of {site.name}."
        return Forbidden("invitation_needed", detail)
    detail = "That invitation has been used, has run out or was withdrawn. Ask whoever sent it for a new one."
    return Forbidden("bad_invitation", detail)
