"""The site's settings. They are read afresh whenever they are needed, so that every worker agrees at once."""

from accounts.models import SiteSettings


def site_settings() -> SiteSettings:
    return SiteSettings.objects.filter(pk=1).first() or SiteSettings(pk=1)
