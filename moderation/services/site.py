"""The settings of the whole site, and the invitations to it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Invitation, SiteSettings, User
from accounts.models.site import LONGEST_NAME, LONGEST_NOTE, LONGEST_TEXTS
from core.names import clean_name
from core.prose import clean_prose
from core.refusals import Missing
from moderation.access import require_site_owner
from moderation.services.log import log
from uploads.services.encoding import Encoded
from uploads.services.pictures import save_picture

LOGO_SIDE = 256
MOST_PLACES, MOST_DAYS, USUAL_DAYS = 1000, 365, 14
TEXTS = {"welcome": "welcome", "contact": "contact", "privacy": "privacy notice"}
SWITCHED: dict[str, dict[Any, str]] = {
    "signup": {"open": "sign-up open to anyone", "invitation": "sign-up by invitation only"},
    "guests": {True: "guests on", False: "guests off"},
    "league_links_admit": {True: "leagues’ links count as invitations", False: "leagues’ links are not invitations"},
}


@transaction.atomic
def configure_site(user: User, **given: Any) -> SiteSettings:
    """Whatever is not given stays."""
    site = _locked(user)
    changes = []
    for key, raw in given.items():
        value = _checked(key, raw)
        if value != getattr(site, key):
            setattr(site, key, value)
            changes.append(_phrase(key, value))
    if changes:
        site.save()
        log(user, f"Changed the settings: {'; '.join(changes)}")
    return site


@transaction.atomic
def set_logo(user: User, logo: Encoded | None) -> SiteSettings:
    site = _locked(user)
    picture = save_picture(logo) if logo else None
    if picture != site.logo:
        site.logo = picture
        site.save(update_fields=["logo"])
        log(user, "Changed the logo" if logo else "Took the logo away")
    return site


@transaction.atomic
def invite(user: User, note: str = "", places: int = 1, days: int = USUAL_DAYS) -> Invitation:
    require_site_owner(user)
    note = clean_name(note, "The note", LONGEST_NOTE) if note.strip() else ""
    log(user, f"Made an invitation for {'one person' if places == 1 else f'{places:,} people'}")
    return Invitation.objects.create(note=note, places=places, expires_at=timezone.now() + timedelta(days=days))


@transaction.atomic
def withdraw_invitation(user: User, pk: int) -> None:
    require_site_owner(user)
    deleted, _ = Invitation.objects.filter(pk=pk).delete()
    if not deleted:
        raise Missing("not_found", "That invitation is no longer there.")
    log(user, "Withdrew an invitation")


def _locked(user: User) -> SiteSettings:
    require_site_owner(user)
    return SiteSettings.objects.select_for_update().get_or_create(pk=1)[0]


def _checked(key: str, value: Any) -> Any:
    if key == "name":
        return clean_name(value, "The site's name", LONGEST_NAME)
    if key in TEXTS:
        return clean_prose(value, f"The {TEXTS[key]}", LONGEST_TEXTS[key]) if value.strip() else ""
    return value


def _phrase(key: str, value: Any) -> str:
    if key in TEXTS:
        return f"{'a new' if value else 'no'} {TEXTS[key]}"
    return f"the name “{value}”" if key == "name" else SWITCHED[key][value]
