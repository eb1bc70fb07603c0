"""Finding a browser's session. A guest has no password, so it is all that ties them to their teams.

A browser sends its cookies to every port of a host, so two sites on one machine share the cookie `sessionid`.
Each site therefore keeps the session's key in a cookie of its own as well.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core.signing import TimestampSigner
from django.db import OperationalError
from django.utils import timezone
from django.utils.crypto import salted_hmac

RENEWED_EVERY = timedelta(days=1)
SESSION_KEY_SHAPE = re.compile(r"[a-z0-9]{32}")


def own_cookie_name() -> str:
    site = salted_hmac("cookie name", str(settings.DATABASES["default"]["NAME"]), algorithm="sha256")
    return f"{settings.SESSION_COOKIE_NAME}_{site.hexdigest()[:8]}"


# Sessions are signed with the name of this class, so it must keep Django's.
class SessionStore(db.SessionStore):
    """The first of a browser's sessions that this site knows."""

    def __init__(self, cookies: Mapping[str, str]) -> None:
        self._offered = _keys_in(cookies)
        self.found_key: str | None = None
        self._expires_at: datetime | None = None
        super().__init__(self._offered[0] if self._offered else None)

    def load(self) -> dict[str, Any]:
        known = Session.objects.filter(expire_date__gt=timezone.now()).in_bulk(self._offered)
        for key in self._offered:
            if row := known.get(key):
                self._session_key = self.found_key = key
                self._expires_at = row.expire_date
                return self.decode(row.session_data)
        self._session_key = None
        return {}

    def renew(self) -> bool:
        """Give a session that is in use its whole life again, once a day. Says whether it did."""
        if self._expires_at is None or self.get_expiry_date() - self._expires_at < RENEWED_EVERY:
            return False
        # The next request can try again, so this is no reason to fail a page.
        with suppress(OperationalError):
            return bool(Session.objects.filter(pk=self.session_key).update(expire_date=self.get_expiry_date()))
        return False


def _keys_in(cookies: Mapping[str, str]) -> list[str]:
    """From every site's cookie, because this site's own gets a new name when its database or data folder moves."""
    shared = settings.SESSION_COOKIE_NAME
    names = [shared, own_cookie_name(), *(name for name in cookies if name.startswith(f"{shared}_"))]
    keys = dict.fromkeys(cookies.get(name, "") for name in names)
    return [key for key in keys if SESSION_KEY_SHAPE.fullmatch(key)]


class _AnySignature(TimestampSigner):
    def unsign(self, value: str, max_age: Any = None) -> str:
        return value.partition(self.sep)[0]


def signed_in_user_ids() -> set[int]:
    """Everyone whom some browser can still act as, or could once a mistyped secret key is put right."""
    sessions = Session.objects.filter(expire_date__gt=timezone.now()).values_list("session_data", flat=True)
    reader = _AnySignature()
    user_ids = (reader.unsign_object(data).get(SESSION_KEY) for data in sessions.iterator())
    return {int(user_id) for user_id in user_ids if user_id}
