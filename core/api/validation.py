"""Reading an API request."""

from typing import Any, cast

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.serializers import Serializer


def validated(shape: type[Serializer], request: Request) -> dict[str, Any]:
    """The body, or for a GET the query, or else a refusal that names the faulty fields."""
    serializer = shape(data=request.query_params if request.method in ("GET", "HEAD") else request.data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


LARGEST_ID = 2**63 - 1


def id_field(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=LARGEST_ID, **kwargs)


def body_of(request: Request) -> dict[str, Any]:
    """The body as it came, for a service that checks it by itself. The parser lets in nothing but objects."""
    return cast(dict[str, Any], request.data)
