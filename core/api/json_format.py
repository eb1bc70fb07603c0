"""JSON in and JSON out, for every API route."""

from typing import IO, Any

import msgspec
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer

from core.refusals import Refusal, TooLarge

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
