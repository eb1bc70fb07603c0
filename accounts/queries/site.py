"""The site's settings. They are read afresh whenever they are needed, so that every worker agrees at once."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import SiteSettings, User
from core.refusals import SignInFirst


def site_settings() -> SiteSettings:
    return SiteSettings.objects.filter(pk=1).first() or SiteSettings(pk=1)


def require_guests_allowed(user: User | AnonymousUser) -> None:
    """For whatever starts something new. With guests off, those that there are can only finish what they began."""
    if (not user.is_authenticated or user.is_guest) and not (site := site_settings()).guests:
        raise SignInFirst("no_guests", f"You need an account to play on {site.name}. Sign in first.")
