"""Paperfield's campaign: ten opponents, with their fields and habits."""

from games.paperfield.ladder.opponents import OPPONENTS

__all__ = ["OPPONENTS"]
