from django import template
from django.template import Context
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe

from accounts.models import SiteSettings
from accounts.queries.site import site_settings
from core.markdown import to_html

register = template.Library()
REMEMBERED = "paperworlds.site"


@register.simple_tag(takes_context=True)
def current_site(context: Context) -> SiteSettings:
    """One query for a whole page. `base.html` offers the answer to its blocks as `this_site`."""
    request = context.get("request")
    if not request:
        # The pages for a server error are drawn with no request, and must not need the database.
        return SiteSettings()
    if REMEMBERED not in request.META:
        request.META[REMEMBERED] = site_settings()
    return request.META[REMEMBERED]


@register.simple_tag(takes_context=True)
def site_logo(context: Context) -> str:
    return current_site(context).logo_url or static("img/logo.svg")


@register.filter
def site_prose(text: str) -> SafeString:
    return mark_safe(to_html(text))


@register.simple_tag
def site_name() -> str:
    """For emails, which are written with no request."""
    return site_settings().name
