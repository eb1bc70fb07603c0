"""The way out of emails. Anyone can sign up with a stranger's address, so it belongs to the address itself."""

from hashlib import sha256

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.urls import reverse

from accounts.models import StoppedAddress
from core.refusals import Missing

SALT = "stop-emails"


def stop_link(address: str) -> str:
    """It needs no login, and never expires."""
    return settings.PUBLIC_URL + reverse("stop_emails", args=[Signer(salt=SALT).sign(mailbox_digest(address))])


def is_stopped(address: str) -> bool:
    return StoppedAddress.objects.filter(digest=mailbox_digest(address)).exists()


def is_link_stopped(key: str) -> bool:
    return StoppedAddress.objects.filter(digest=_digest_in(key)).exists()


def stop_by_link(key: str) -> None:
    StoppedAddress.objects.get_or_create(digest=_digest_in(key))


def resume_by_link(key: str) -> None:
    StoppedAddress.objects.filter(digest=_digest_in(key)).delete()


def _digest_in(key: str) -> str:
    try:
        return Signer(salt=SALT).unsign(key)
    except BadSignature:
        raise Missing("bad_link", "That link is not whole. Copy all of it from the email.") from None


def mailbox_digest(address: str) -> str:
    """Letter case and a "+tag" lead to the same mailbox, so they are no way round a stop."""
    name, _, domain = address.casefold().rpartition("@")
    return sha256(f"{name.partition('+')[0]}@{domain}".encode()).hexdigest()
