"""Computer players. They see the state and nothing else: docs/computer-players.md says how they play."""

from collections.abc import Sequence
from random import Random

from games.rules.arena.computer.aiming import next_shot
from games.rules.arena.computer.moving import Mover
from games.rules.arena.computer.style import STYLES
from games.rules.arena.game import Arena
from games.rules.arena.state import ArenaState, End
from games.rules.basics import Level
from games.rules.protocol import Action


def computer_actions(game: Arena, state: ArenaState, level: Level, random: Random) -> Sequence[Action]:
    if state.phase == "move":
        return Mover(game, state, STYLES[level], random).plan()
    if state.phase == "shoot":
        return [next_shot(game.setup, state, STYLES[level], random)]
    # The default line-up already has the fastest counters in front.
    return [End(state.turn)]
