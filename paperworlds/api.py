"""What every API route shares: JSON in, JSON out, and one shape for a refusal."""

import logging
from collections.abc import Iterator, Mapping
from typing import IO, Any

import msgspec
from django.core.exceptions import PermissionDenied, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404
from rest_framework import exceptions
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.refusals import Refusal, TooLarge, Unavailable
from games.refusals import as_refusal
from games.rules.errors import RuleError

logger = logging.getLogger(__name__)

MOST_BYTES = 256 * 1024
MOST_DEPTH = 16


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: Any = None) -> bytes:
        return b"" if data is None else msgspec.json.encode(data, enc_hook=str)


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        body = stream.read(MOST_BYTES + 1)
        if len(body) > MOST_BYTES:
            raise TooLarge(f"A JSON body may be {MOST_BYTES // 1024} KB at most.")
        too_deep = Refusal("too_deep", f"A JSON body may be nested {MOST_DEPTH} levels deep at most.")
        try:
            data = msgspec.json.decode(body)
        except RecursionError:
            raise too_deep from None
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Refusal("malformed", f"The body is not valid JSON. {error}.") from None
        if not isinstance(data, dict):
            raise Refusal("malformed", "The body must be a JSON object.")
        level: list[Any] = [data]
        for _ in range(MOST_DEPTH):
            values = (value for item in level for value in (item.values() if isinstance(item, dict) else item))
            level = [value for value in values if isinstance(value, dict | list)]
        if level:
            raise too_deep
        return data


def refuse(error: Exception, context: dict[str, Any]) -> Response | None:
    """Turn the caller's faults, and a database that is away, into `{"code", "detail"}`."""
    match error:
        case RuleError():
            error = as_refusal(error)
        case RequestDataTooBig():
            error = TooLarge("That request is too large.")
        case OperationalError() | InterfaceError():
            logger.warning("The database failed a request: %s", error)
            error = Unavailable()
        case Http404():
            error = exceptions.NotFound("There is nothing at this address.")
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
