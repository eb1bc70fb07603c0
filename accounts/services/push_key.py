"""The VAPID key, by which push services know that a push comes from the site that the browser subscribed to."""

from base64 import urlsafe_b64encode
from email.utils import parseaddr
from time import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

from accounts.models import PushKey

# RFC 8292 allows a day. Half of that leaves room for a clock that is wrong.
SIGNATURE_LASTS_SECONDS = 12 * 3600


def make_push_key() -> None:
    """Unless there is one. Of workers that start together, only one saves theirs."""
    key = Vapid()
    key.generate_keys()
    PushKey.objects.get_or_create(pk=1, defaults={"private_pem": key.private_pem().decode()})


def public_push_key() -> str:
    """What a browser subscribes with. It is empty until the site has first been served."""
    stored = PushKey.objects.first()
    if stored is None:
        return ""
    point = _load(stored).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def authorization_for(endpoint: str) -> str:
    service = urlsplit(endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "exp": int(time()) + SIGNATURE_LASTS_SECONDS,
        "sub": _contact(),
    }
    return _load(PushKey.objects.get()).sign(claims)["Authorization"]


def _contact() -> str:
    """Whom a push service may ask about the site. Apple's refuses a contact at localhost."""
    site = urlsplit(settings.PUBLIC_URL)
    if site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


def _load(stored: PushKey) -> Vapid:
    key = Vapid.from_pem(stored.private_pem.encode())
    # The strict check refuses a contact whose host name has no dot.
    key.conf["no-strict"] = True
    return key
