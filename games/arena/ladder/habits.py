"""The ways in which the campaign's opponents depart from their level's usual play."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from games.ladder import Habit
from games.rules.arena.computer import actions_in_style, computer_actions
from games.rules.arena.computer.style import STYLES
from games.rules.arena.game import Arena
from games.rules.arena.state import ArenaState
from games.rules.basics import Level
from games.rules.protocol import Action


def _leaning(name: str, text: str, **changes: Any) -> Habit:
    """A habit that is its level's style with these weights changed."""

    def play(game: Arena, state: ArenaState, level: Level, random: Random) -> Sequence[Action]:
        return actions_in_style(game, state, replace(STYLES[level], **changes), random)

    return Habit(name, text, play)


def _bide_time(game: Arena, state: ArenaState, level: Level, random: Random) -> Sequence[Action]:
    if any(piece.carrying for piece in state.pieces):
        return computer_actions(game, state, "expert", random)
    return actions_in_style(game, state, replace(STYLES[level], runners=0.17, guards=0.5, caution=0.5), random)


DAWDLES = _leaning("Dawdles", "His team wanders about, and nobody chases a thief.", noise=7, chases=False, aggression=0)
RUSHES = _leaning(
    "Rushes",
    "All six run for your flag, and nobody stays home.",
    runners=1,
    guards=0,
    aggression=0,
    caution=0,
    chases=False,
)
TURTLES = _leaning("Turtles", "Five stay at home, and only one comes for your flag.", guards=1)
BRAWLS = _leaning("Brawls", "His team would rather pick a fight than pick up an orb.", aggression=4, caution=0, detour=0)
FLINCHES = _leaning("Flinches", "Her team takes the long way round to stay out of harm.", caution=1.2, detour=5)
RELAYS = _leaning(
    "Relays", "One runner takes the flag, and the rest line up to pass it home.", relay=6, runners=0.17, guards=0.17
)
SQUATS = _leaning("Squats", "He sits on the centre square, where banked orbs come back.", centre=12)
AMBUSHES = _leaning("Ambushes", "Touch her flag, and everyone who can turns back for you.", ambush=True, aggression=0.9)
BIDES_TIME = Habit("Bides her time", "She hangs back until a flag is lifted, then plays as an expert.", _bide_time)
THINKS_AHEAD = Habit("Thinks ahead", "She plays out your reply before she makes a move.", computer_actions)
