"""What a page adds to a game's scenery. None of it is in the setup, so none of it can change a match."""

from collections.abc import Iterable

from games.boards.places import place_of
from games.rules.basics import Json
from matches.models import Seat


def dressed(game: str, scenery: Json, seats: Iterable[Seat] = ()) -> Json:
    """With the `place` that its board is set in, and the address of each side's crest in `crests`."""
    # A campaign's opponent has a portrait instead, which would put a second face on each counter.
    crests = {seat.side: seat.team.crest.url for seat in seats if not seat.team.character}
    return scenery | {"place": place_of(game, scenery.get("rows", ())), "crests": crests}
