"""Reading an API request."""

from typing import Any

from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from accounts.models import User


def caller(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def validated(shape: type[Serializer], request: Request) -> dict[str, Any]:
    """The body, or for a GET the query, or else a refusal that names the faulty fields."""
    serializer = shape(data=request.query_params if request.method in ("GET", "HEAD") else request.data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
