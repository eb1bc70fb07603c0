"""Where webhooks and web push may go. Users give the addresses, so the site must not post wherever it is told."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from django.conf import settings

from accounts.models.notices import LONGEST_URL

# A name that begins with a dot stands for every host under it.
PUSH_HOSTS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
)
# So strict that no two parsers can disagree about the host: no user name, backslash, space or foreign letter.
PLAIN_URL = re.compile(
    r"https?://([a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:[0-9]{1,5})?([/?][\w.~:/?@!$&'()*+,;=%-]*)?",
    re.ASCII | re.IGNORECASE,
)


def may_post_to(url: str, known: Collection[str]) -> bool:
    """`is_allowed`, under this site's settings."""
    return is_allowed(url, known if settings.KNOWN_SERVICES else (), settings.WEBHOOK_HOSTS)


def is_allowed(url: str, known: Collection[str], listed: Collection[str]) -> bool:
    """`known` hosts take only HTTPS on its usual port. Each of `listed` is a host with any port, or `host:port`."""
    if len(url) > LONGEST_URL or not PLAIN_URL.fullmatch(url):
        return False
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return False
    if port is None:
        port = 443 if parts.scheme == "https" else 80
    host = parts.hostname or ""
    as_listed = f"[{host}]" if ":" in host else host
    if as_listed in listed or f"{as_listed}:{port}" in listed:
        return True
    is_known = any(host.endswith(name) if name.startswith(".") else host == name for name in known)
    return is_known and (parts.scheme, port) == ("https", 443)
