"""How any service or rule says no. The API, the sockets and the pages each show the same sentence.

The rules import this, so it must not import Django.
"""

from typing import Any

# Set in `request.META` when a page answered with a refusal, which may look like any other redirect.
REFUSED = "paperworlds.refused"


class Refusal(Exception):
    """Nothing was changed. `code` is stable for programs, and `detail` is a sentence for a player."""

    status = 400

    def __init__(self, code: str, detail: str, **extra: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.extra = extra


class Forbidden(Refusal):
    status = 403


class SignInFirst(Forbidden):
    """A page sends the visitor to sign in, and then back to where they were."""


class Missing(Refusal):
    status = 404


class Conflict(Refusal):
    """The request made sense once, but things have moved on."""

    status = 409


class TooLarge(Refusal):
    status = 413

    def __init__(self, detail: str) -> None:
        super().__init__("too_large", detail)


class TooFast(Refusal):
    status = 429


class Unavailable(Refusal):
    """The fault is the server's, and the same request may work later."""

    status = 503

    def __init__(self, detail: str = "The server cannot reach its database just now. Try again in a moment.") -> None:
        super().__init__("unavailable", detail)
