"""Sending email."""

from django.core.exceptions import ImproperlyConfigured

from paperworlds.settings.environment import PUBLIC_URL, env

MAIL_ENABLED = bool(env.str("EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "dummymail://"))
if MAIL_ENABLED and not PUBLIC_URL:
    raise ImproperlyConfigured("EMAIL_URL needs PAPERWORLDS_URL, the site's address, for the links in its emails.")
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("PAPERWORLDS_FROM_EMAIL", "paperworlds@localhost")
