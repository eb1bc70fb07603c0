"""A write sent twice with one key happens once. The key is saved in the write's own transaction."""

from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import salted_hmac

from accounts.models import IdempotencyKey
from core.refusals import REFUSED

FORM_FIELD = "idempotency_key"
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")


class IdempotencyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in ("GET", "HEAD", "OPTIONS"):
            return self.get_response(request)
        caller = request.headers.get("Authorization") or str(request.user.pk or "")
        if key := request.headers.get("Idempotency-Key"):
            fingerprint = _digest(f"{request.method} {request.get_full_path()} ".encode() + request.body)
            # Callers with no login cannot be told apart, so only the very same request counts as a repeat.
            return self._once(request, f"{caller or fingerprint} {key}", fingerprint)
        if request.content_type in FORM_TYPES and not request.path.startswith("/api/") and FORM_FIELD in request.POST:
            # A form may be filled in differently after Back, and that is a new request rather than a fault.
            fields = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
            files = [(file.name, file.size) for _, uploads in request.FILES.lists() for file in uploads]
            return self._once(request, f"{caller} {request.path} {fields} {files}", "", redirects_only=True)
        return self.get_response(request)

    def _once(self, request: HttpRequest, key: str, fingerprint: str, redirects_only: bool = False) -> HttpResponse:
        with transaction.atomic():
            saved, new = IdempotencyKey.objects.get_or_create(
                digest=_digest(key), defaults={"fingerprint": fingerprint}
            )
            if not new:
                return _repeat(saved, fingerprint)
            response = self.get_response(request)
            if response.status_code >= 500 or transaction.get_rollback():
                transaction.set_rollback(True)
            elif _succeeded(request, response, redirects_only):
                saved.status, saved.body = response.status_code, response.content
                saved.headers = {name: response[name] for name in ("Content-Type", "Location") if name in response}
                saved.save()
            else:
                saved.delete()
            return response


def _succeeded(request: HttpRequest, response: HttpResponse, redirects_only: bool) -> bool:
    if response.streaming or request.META.get(REFUSED):
        return False
    return (300 if redirects_only else 200) <= response.status_code < 400


def _repeat(saved: IdempotencyKey, fingerprint: str) -> HttpResponse:
    if saved.fingerprint != fingerprint:
        detail = "That Idempotency-Key was already used for a different request."
        return JsonResponse({"code": "key_reused", "detail": detail}, status=422)
    return HttpResponse(bytes(saved.body), status=saved.status, headers=saved.headers)


def _digest(value: str | bytes) -> str:
    return salted_hmac("idempotency", value, algorithm="sha256").hexdigest()
