"""The link that makes a new site's first admin. There is no default password."""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import AdminLink, User
from core.refusals import Missing


def first_admin_path() -> str | None:
    """The same in every worker until it is used, and None once the site has an admin."""
    if _admin_exists():
        return None
    link, _ = AdminLink.objects.get_or_create(pk=1)
    return reverse("first_admin", args=[_key(link)])


def check_key(key: str) -> None:
    link = AdminLink.objects.first()
    if link is None or _admin_exists() or not constant_time_compare(key, _key(link)):
        raise _dead_link()


@transaction.atomic
def make_first_admin(key: str, user: User) -> None:
    check_key(key)
    # Of two people who race, only one deletes the row.
    if not AdminLink.objects.all().delete()[0]:
        raise _dead_link()
    user.is_staff = user.is_superuser = True
    user.save()


def is_only_admin(user: User) -> bool:
    if not (user.is_active and user.is_superuser):
        return False
    return not User.objects.filter(is_active=True, is_staff=True, is_superuser=True).exclude(pk=user.pk).exists()


def _key(link: AdminLink) -> str:
    return salted_hmac("first admin", str(link.nonce), algorithm="sha256").hexdigest()[:32]


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _dead_link() -> Missing:
    return Missing("dead_link", "This link has been used, or was not copied whole. It makes one admin, once.")
