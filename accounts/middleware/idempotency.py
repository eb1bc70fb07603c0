"""A write sent twice with one key happens once.

The key and the answer are saved in the write's own transaction, so a crash keeps all three or none. That transaction
begins with the view's first write and ends with its answer, so a view must do its slow work before it writes.
"""

import json
import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import salted_hmac

from accounts.models import IdempotencyKey
from accounts.services.late_transaction import late_transaction
from core.middleware import database_failure
from core.refusals import REFUSED

logger = logging.getLogger(__name__)

FORM_FIELD = "idempotency_key"
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
LARGEST_KEPT_ANSWER = 1024 * 1024
TOO_LARGE_TO_KEEP = {
    "code": "already_done",
    "detail": "That was done, but its answer was too large to keep.",
}


class Key(NamedTuple):
    digest: str
    fingerprint: str = ""
    # A form has succeeded only if it redirects.
    from_form: bool = False


class AlreadyAnswered(BaseException):
    """Stops a view at its first write, because a copy of its request got there first.

    It is no `Exception`, so that nothing on its way out takes it for a fault and logs it.
    """


class IdempotencyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return self.get_response(request)
        try:
            key = _key_of(request)
            if key is None:
                return self.get_response(request)
            return _earlier_answer(key) or self._once(request, key)
        except (OperationalError, InterfaceError) as error:
            logger.warning("The database failed a request: %s", error)
            return database_failure(request)

    def _once(self, request: HttpRequest, key: Key) -> HttpResponse:
        try:
            with late_transaction(partial(_claim, key)) as write:
                response = self.get_response(request)
                if response.status_code >= 500 or transaction.get_rollback():
                    transaction.set_rollback(True)
                elif write.begun and _succeeded(request, response, key):
                    _keep(key, response)
                    return response
                elif write.begun:
                    IdempotencyKey.objects.filter(digest=key.digest).delete()
        except AlreadyAnswered:
            return _earlier_answer(key) or database_failure(request)
        # A copy that finished meanwhile may be the very reason why this one wrote nothing.
        return _earlier_answer(key) or response


def _claim(key: Key) -> None:
    # While a copy of this request is writing, this waits for it to finish.
    _, new = IdempotencyKey.objects.get_or_create(digest=key.digest, defaults={"fingerprint": key.fingerprint})
    if not new:
        raise AlreadyAnswered


def _key_of(request: HttpRequest) -> Key | None:
    if header := request.headers.get("Idempotency-Key"):
        fingerprint = _digest(f"{request.method} {request.get_full_path()} ".encode() + request.body)
        # Callers with no login cannot be told apart, so only the very same request counts as a repeat.
        return Key(_digest(f"{_caller(request) or fingerprint} {header}"), fingerprint)
    if request.content_type in FORM_TYPES and not request.path.startswith("/api/") and FORM_FIELD in request.POST:
        # A form may be filled in differently after Back, and that is a new request rather than a fault.
        fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
        files = [(file.name, file.size) for _, uploads in request.FILES.lists() for file in uploads]
        return Key(_digest(f"{_caller(request)} {request.path} {fields} {files}"), from_form=True)
    return None


def _caller(request: HttpRequest) -> str:
    return request.headers.get("Authorization") or str(request.user.pk or "")


def _succeeded(request: HttpRequest, response: HttpResponse, key: Key) -> bool:
    if response.streaming or request.META.get(REFUSED):
        return False
    return (300 if key.from_form else 200) <= response.status_code < 400


def _keep(key: Key, response: HttpResponse) -> None:
    body = response.content
    headers = {name: response[name] for name in ("Content-Type", "Location") if name in response}
    if len(body) > LARGEST_KEPT_ANSWER:
        body = json.dumps(TOO_LARGE_TO_KEEP).encode()
        headers["Content-Type"] = "application/json"
    IdempotencyKey.objects.filter(digest=key.digest).update(status=response.status_code, headers=headers, body=body)


def _earlier_answer(key: Key) -> HttpResponse | None:
    saved = IdempotencyKey.objects.filter(digest=key.digest).first()
    if saved is None:
        return None
    if saved.fingerprint != key.fingerprint:
        detail = "That Idempotency-Key was already used for a different request."
        return JsonResponse({"code": "key_reused", "detail": detail}, status=422)
    return HttpResponse(bytes(saved.body), status=saved.status, headers=saved.headers)


def _digest(value: str | bytes) -> str:
    return salted_hmac("idempotency", value, algorithm="sha256").hexdigest()
