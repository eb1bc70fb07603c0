"""What never changes once a match has started, built once in each process."""

from functools import lru_cache
from typing import Any, NamedTuple

from games.rules.basics import Level, Side
from games.rules.protocol import Game
from games.rules.rulebook import Rulebook
from matches.clocks import TimeControl
from matches.models import Match


class MatchSetup(NamedTuple):
    game: Game[Any]
    secret: bytes
    seeds: tuple[str, str]
    clock: TimeControl
    computers: dict[Side, Level]
    book: Rulebook
    # Who each side is on the game's ladder, or else "".
    characters: dict[str, str]

    @property
    def picks_shots(self) -> bool:
        """Whether the game can fire a player's shots for them."""
        return type(self.book).best_shot is not Rulebook.best_shot


@lru_cache(maxsize=512)
def cached_setup(code: str) -> MatchSetup:
    match = Match.objects.select_related("setup").get(code=code)
    blue, red = seats = list(match.seats.select_related("team"))
    computers: dict[Any, Any] = {seat.side: seat.team.computer for seat in seats if seat.team.computer}
    game = match.rulebook.open_version(match.setup.data, match.setup.rules_version)
    clock = TimeControl.of(match.clock)
    characters = {seat.side: seat.team.character for seat in seats}
    secret = bytes.fromhex(match.secret)
    return MatchSetup(game, secret, (blue.seed, red.seed), clock, computers, match.rulebook, characters)
