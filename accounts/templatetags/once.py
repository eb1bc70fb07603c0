import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.middleware.idempotency import FORM_FIELD

register = template.Library()


@register.simple_tag
def once() -> SafeString:
    """Makes a form safe to double-click, provided that it redirects when it succeeds."""
    return format_html('<input type="hidden" name="{}" value="{}">', FORM_FIELD, secrets.token_urlsafe(12))
