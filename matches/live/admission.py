"""Who is on the other end of a socket."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from rest_framework.authtoken.models import Token

from accounts.services.sessions import SessionStore
from core.refusals import Forbidden, Missing
from matches.models import Match


def headers_of(scope: Any) -> dict[str, str]:
    return {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}


def admit(code: str, headers: dict[str, str]) -> tuple[int, int | None]:
    """The match's key and the user's. Anyone may watch, but a login counts only from one of our own pages."""
    match = Match.objects.filter(code=code).values_list("pk", flat=True).first()
    if match is None:
        raise Missing("no_such_match", "There is no match at this address.")
    return match, identify(headers)


def identify(headers: dict[str, str]) -> int | None:
    """The user's key, or None for someone who is not signed in."""
    if "authorization" in headers:
        return _token_user(headers["authorization"])
    session = SessionStore(parse_cookie(headers.get("cookie", "")))
    if (session.session_key or "origin" in headers) and not _is_ours(
        headers.get("origin", ""), headers.get("host", "")
    ):
        raise Forbidden("bad_origin", "This socket can be opened only from the site's own pages, or with a token.")
    request = HttpRequest()
    request.session = session
    return get_user(request).pk


def _token_user(header: str) -> int:
    scheme, _, key = header.partition(" ")
    token = Token.objects.filter(key=key.strip(), user__is_active=True).first() if key.isprintable() else None
    if token is None or scheme.lower() != "token":
        raise Forbidden("bad_token", "That token is not valid.")
    return token.user_id


def _is_ours(origin: str, host: str) -> bool:
    """The port counts too: another site on this machine is still another site."""
    try:
        return bool(origin) and (origin == settings.PUBLIC_URL or urlsplit(origin).netloc.lower() == host.lower())
    except ValueError:
        return False
