"""Telling players, on whatever page they are, which of their matches have started without them."""

from collections.abc import Iterable

from django.db import transaction

from matches.broadcast import Personal, publish
from matches.models import Seat
from matches.queries.arrivals import started_without


def tell_awaited(seats: Iterable[Seat]) -> None:
    """Call when a match starts or ends, or a player arrives. The news goes out once the transaction commits."""
    users = {seat.user_id for seat in seats if seat.awaited and seat.user_id}
    if users:
        transaction.on_commit(lambda: publish([Personal(user, started_without(user)) for user in users]), robust=True)
