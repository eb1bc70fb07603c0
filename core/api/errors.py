"""One shape for every refusal that the API gives."""

import logging
from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from core.refusals import Forbidden, Refusal, TooLarge
from core.shortages import database_refusal

logger = logging.getLogger(__name__)

STALE_PAGE = "This page is out of date, perhaps because you signed in from another tab. Reload it and try again."


def refuse(error: Exception, context: dict[str, Any]) -> Response | None:
    """Turn the caller's faults, and a database that is away, into `{"code", "detail"}`."""
    match error:
        case RequestDataTooBig():
            error = TooLarge("That request is too large.")
        case OperationalError() | InterfaceError():
            logger.warning("The database failed a request: %s", error)
            error = database_refusal()
        case Http404():
            error = exceptions.NotFound("There is nothing at this address.")
        case exceptions.PermissionDenied() if str(error.detail).startswith("CSRF Failed"):
            error = Forbidden("permission_denied", STALE_PAGE, csrf=str(error.detail))
        case PermissionDenied():
            error = exceptions.PermissionDenied()
    if isinstance(error, Refusal):
        return Response({"code": error.code, "detail": error.detail, **error.extra}, status=error.status)
    response = exception_handler(error, context)
    if response is None or not isinstance(error, exceptions.APIException):
        return None
    if isinstance(error, exceptions.ValidationError):
        response.data = {"code": "invalid", "detail": " ".join(_faults(error.detail)), "fields": error.detail}
    else:
        response.data = {"code": error.default_code, "detail": str(error.detail)}
    return response


def _faults(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, Mapping):
        for name, inner in detail.items():
            yield from _faults(inner, field or ("" if name == "non_field_errors" else str(name)))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _faults(inner, field)
    else:
        yield f"{field.replace('_', ' ').capitalize()}: {detail}" if field else str(detail)
