"""What a game gives the site to teach it with. Its app lists its lessons, in order, as `LESSONS` in `lessons`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from games.rules.basics import Json, Side, Square
from games.rules.protocol import Action, Game
from games.rules.record import Opening

LEARNER: Side = "blue"


class Tip(NamedTuple):
    """One sentence or two on what to do now, and the action that does it."""

    text: str
    # None if the lesson is best started again.
    action: Action | None
    # The square to point at. With none, the page points at a button.
    at: Square | None = None
    # The learner has gone astray, or the dice were unkind.
    setback: bool = False


# Given a game and a state in which the learner is to act, it has a tip, or leaves it to the next in line.
Adviser = Callable[[Any, Any], Tip | None]


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A small match that the learner solves by winning it. Its setup holds its own tables, which no edit reaches."""

    slug: str
    title: str
    goal: str
    # Said once it is solved.
    moral: str
    setup: Json
    opening: Opening | None = None
    advisers: Sequence[Adviser]

    def tip(self, game: Game[Any], state: Any) -> Tip | None:
        if game.to_act(state) != LEARNER:
            return None
        return next(filter(None, (advise(game, state) for advise in self.advisers)), None)
