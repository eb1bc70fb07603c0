"""Who is on the other end of a socket."""

from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, parse_cookie
from rest_framework.authtoken.models import Token

from accounts.models import User
from accounts.services.sessions import SessionStore
from core.refusals import Forbidden, Refusal
from core.threads import in_thread
from matches.access import may_watch, no_such_match
from matches.models import Match
from teams.access import Visitor


def headers_of(scope: Any) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def topics_of(scope: Any) -> list[str]:
    return parse_qs(scope["query_string"].decode("latin-1")).get("topic", [])


def admit(code: str, headers: dict[str, str]) -> tuple[int, int | None]:
    """The match's key and the user's. A login counts only from one of our own pages."""
    match = Match.objects.filter(code=code).only("circuit").first()
    if match is None:
        raise no_such_match()
    visitor = _visitor(headers)
    if not may_watch(visitor, match):
        raise no_such_match()
    return match.pk, visitor.pk


def identify(headers: dict[str, str]) -> int | None:
    """The user's key, or None for someone who is not signed in."""
    return _visitor(headers).pk


async def login_has_ended(scope: Any, user: int) -> bool:
    try:
        return await in_thread(identify, headers_of(scope)) != user
    except Refusal:
        return True
    except (DatabaseError, InterfaceError):
        return False


def _visitor(headers: dict[str, str]) -> Visitor:
    if "authorization" in headers:
        return _token_user(headers["authorization"])
    session = SessionStore(parse_cookie(headers.get("cookie", "")))
    if (session.session_key or "origin" in headers) and not _is_ours(
        headers.get("origin", ""), headers.get("host", "")
    ):
        raise Forbidden("bad_origin", "This socket can be opened only from the site's own pages, or with a token.")
    request = HttpRequest()
    request.session = session
    return get_user(request)


def _token_user(header: str) -> User:
    scheme, _, key = header.partition(" ")
    tokens = Token.objects.filter(user__is_active=True).select_related("user")
    token = tokens.filter(key=key.strip()).first() if key.isprintable() else None
    if token is None or scheme.lower() != "token":
        raise Forbidden("bad_token", "That token is not valid.")
    return token.user


def _is_ours(origin: str, host: str) -> bool:
    """The port counts too: another site on this machine is still another site."""
    try:
        return bool(origin) and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc.lower() == host.lower())
    except ValueError:
        return False
