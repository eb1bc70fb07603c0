"""What a page adds to a game's scenery. None of it is in the setup, so none of it can change a match."""

from collections.abc import Iterable

from games.boards.places import place_of
from games.rules.basics import Json
from matches.models import Seat
from teams.queries.identity import mark_url


def dressed(game: str, scenery: Json, seats: Iterable[Seat] = ()) -> Json:
    """With the `place` that its board is set in, and the address of each side's crest in `crests`."""
    crests = {seat.side: mark_url(seat.team) for seat in seats}
    return scenery | {"place": place_of(game, scenery.get("rows", ())), "crests": crests}
