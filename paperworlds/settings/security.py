"""Hosts, cookies, the content security policy and size limits."""

from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from paperworlds.settings.environment import PUBLIC_URL, env, stored_secret_key

SECRET_KEY = env.str("PAPERWORLDS_SECRET_KEY", "") or stored_secret_key()

# With no public address the site answers to whatever name friends on the network reach it by.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Getting a domain off the browsers' preload list takes months, so that is its owner's choice and no fault.
    SECURE_HSTS_PRELOAD = env.bool("PAPERWORLDS_HSTS_PRELOAD", False)
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:
    # Browsers ignore this header on plain HTTP, and say so in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Only these may say, with X-Forwarded-For and X-Forwarded-Proto, who is calling and how.
TRUSTED_PROXIES = env.str("PAPERWORLDS_PROXIES", "127.0.0.1,::1")

# How long a socket may go on acting after its login or token has ended.
SOCKET_TRUSTED_SECONDS = 30
RATE_LIMITS = env.str("PAPERWORLDS_RATE_LIMITS", "on").lower() != "off"
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000
