"""The browsers in which a user gets web push."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Device, User
from accounts.queries.hosts import PUSH_HOSTS, may_post_to
from core.caps import check_cap
from core.names import clean_name
from core.rate_limits import limit
from core.refusals import Conflict, Missing, Refusal

# The session remembers the device that it added, so that its browser can renew it, and signing out ends its pushes.
SESSION_KEY = "push_device"
KEY_BYTES, SECRET_BYTES = 65, 16
# The first that a User-Agent holds is the one. Most browsers also name those that come after them.
BROWSERS = {"Edg": "Edge", "Samsung": "Samsung Internet", "Firefox": "Firefox", "Chrom": "Chrome", "Safari": "Safari"}
SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


def add_device(
    user: User, endpoint: str, public_key: str, auth_secret: str, name: str, *, replaces: Device | None = None
) -> Device:
    """A browser has one subscription, so this takes it from any account that had it before.

    `replaces` is the same browser's earlier subscription, whose unsent notices go to the new one.
    """
    if not may_post_to(endpoint, PUSH_HOSTS):
        raise Refusal("host_not_allowed", "This site does not send push through that browser’s push service.")
    details: dict[str, object] = {
        **_checked_keys(public_key, auth_secret),
        "name": clean_name(name, "A device’s name", 60),
    }
    details |= {"last_tried_at": None, "last_status": None, "last_fault": "", "failures": 0, "retry_at": timezone.now()}
    limit("create", user.pk)
    try:
        with transaction.atomic():
            Device.objects.filter(url=endpoint).exclude(user=user).delete()
            if replaces and not user.devices.filter(url=endpoint).exists():
                user.devices.filter(pk=replaces.pk).update(url=endpoint)
            check_cap("devices", user.devices.exclude(url=endpoint))
            return user.devices.update_or_create(url=endpoint, defaults=details)[0]
    except IntegrityError:
        raise Conflict("device_taken", "Another account has just turned on push in that browser.") from None


def find_device(user: User, pk: int) -> Device:
    if device := user.devices.filter(pk=pk).first():
        return device
    raise Missing("no_such_device", "You have no such device. It may have been removed already.")


@transaction.atomic
def send_test_push(device: Device) -> None:
    limit("test_message", device.user_id)
    now = timezone.now()
    device.notices.filter(kind="").delete()
    device.notices.create(
        user_id=device.user_id,
        about=device.pk,
        title="Push is working",
        text="Your notices will look like this.",
        path=reverse("notices"),
        due_at=now,
    )
    Device.objects.filter(pk=device.pk).update(retry_at=now, pace=None)


def device_name(user_agent: str) -> str:
    browser = next((name for mark, name in BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for name in SYSTEMS if name in user_agent), None)
    return f"{browser} on {system}" if system else browser


def _checked_keys(public_key: str, auth_secret: str) -> dict[str, str]:
    try:
        point, secret = (urlsafe_b64decode(text + "==") for text in (public_key, auth_secret))
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (KEY_BYTES, SECRET_BYTES):
        raise Refusal("bad_keys", "Those are not a push subscription’s keys. Send them as the browser gave them.")
    return {"public_key": urlsafe_b64encode(point).decode(), "auth_secret": urlsafe_b64encode(secret).decode()}
