"""The Arena's campaign: ten opponents, with their maps and habits."""

from games.arena.ladder.opponents import OPPONENTS

__all__ = ["OPPONENTS"]
