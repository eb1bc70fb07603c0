"""What a link's picture says."""

from typing import Literal, NamedTuple

Emblem = Literal["cup", "flag", "duel", "star"]


class Words(NamedTuple):
    text: str
    # Drawn instead if no font on this machine has the text's letters.
    stand_in: str = ""
    ink: Literal["ink", "blue", "red"] = "ink"


class Card(NamedTuple):
    emblem: Emblem
    eyebrow: Words
    # One name, or the two sides of a match.
    names: tuple[Words, ...]
    # Up to three lines, each with a figure at its right.
    rows: tuple[tuple[Words, str], ...] = ()
    site: Words = Words("Paperworlds")
