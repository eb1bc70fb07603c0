"""Who wants which notices, and whether a notice is still worth sending."""

from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache
from importlib import import_module

from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import module_has_submodule

from accounts.models import Device, Notice, User
from accounts.models.notices import GONE

EMAIL, PUSH = "email", "push"
GIVEN_UP_AFTER = timedelta(days=2)

# For each kind, whether it is wanted by `EMAIL` and by `PUSH`.
Choices = dict[str, dict[str, bool]]
# Given a notice's reader and its `about`, whether its cause still stands.
Check = Callable[[User, int], bool]


def choice_name(kind: str, way: str) -> str:
    return f"{kind} by {way}"


def has_chosen(user: User, kind: str, way: str) -> bool:
    if (kind, way) == (Notice.Kind.TURN, EMAIL):
        return user.email_turns
    return choice_name(kind, way) not in user.muted_notices


def choices_of(user: User) -> Choices:
    return {kind: {way: has_chosen(user, kind, way) for way in (EMAIL, PUSH)} for kind in Notice.Kind.values}


def gets_email(user: User, kind: str) -> bool:
    if not (settings.MAIL_ENABLED and user.email and has_chosen(user, kind, EMAIL)):
        return False
    if user.email_status == User.EmailStatus.STORED:
        return kind == Notice.Kind.TURN
    return user.email_status == User.EmailStatus.CONFIRMED


def working_devices() -> QuerySet[Device]:
    return Device.objects.exclude(last_status__in=GONE)


def reachable_users() -> QuerySet[User]:
    """Those who have somewhere for a notice to go."""
    somewhere = Q(pk__in=working_devices().values("user"))
    if settings.MAIL_ENABLED:
        somewhere |= Q(email__gt="")
    return User.objects.filter(somewhere, is_active=True)


def looking_key(user: int) -> str:
    return f"looking-{user}"


def is_looking_at(user: int, path: str) -> bool:
    return cache.get(looking_key(user)) == path


def export_notices(user: User) -> dict[str, object]:
    return {
        "email_status": user.email_status,
        "choices": choices_of(user),
        # Without their addresses and keys, which are secrets.
        "devices": list(user.devices.values("name", "created_at", "last_tried_at")),
        "unsent": list(user.notices.values("kind", "title", "text", "path", "due_at")),
    }


def still_stands(notice: Notice) -> bool:
    """Asked just before each attempt to send it, since its cause or its reader's wishes may have changed."""
    user = notice.user
    wanted = has_chosen(user, notice.kind, PUSH) if notice.device_id else gets_email(user, notice.kind)
    if not (wanted and user.is_active) or timezone.now() - notice.due_at > GIVEN_UP_AFTER:
        return False
    # Two players who are chatting on their fixture's page need no email for each line.
    if notice.kind == Notice.Kind.ARRANGING and is_looking_at(user.pk, notice.path):
        return False
    check = _checks().get(notice.kind)
    return check is None or check(user, notice.about)


@lru_cache
def _checks() -> dict[str, Check]:
    """The app that causes a kind of notice says when it stands, through `NOTICE_CHECKS` in `queries/notices.py`."""
    checks: dict[str, Check] = {}
    for app in apps.get_app_configs():
        queries = module_has_submodule(app.module, "queries") and import_module(f"{app.name}.queries")
        if queries and module_has_submodule(queries, "notices"):
            checks |= getattr(import_module(f"{app.name}.queries.notices"), "NOTICE_CHECKS", {})
    return checks
