"""Computer players. They see the state and nothing else: docs/computer-players.md says how they play."""

from collections.abc import Sequence
from random import Random

from games.rules.arena.computer.aiming import next_shot
from games.rules.arena.computer.lining_up import line_up
from games.rules.arena.computer.moving import Mover
from games.rules.arena.computer.search import Search
from games.rules.arena.computer.style import Style, style_for
from games.rules.arena.game import Arena
from games.rules.arena.state import ArenaState
from games.rules.basics import Level
from games.rules.protocol import Action


def computer_actions(game: Arena, state: ArenaState, level: Level, random: Random) -> Sequence[Action]:
    if level == "expert" and state.phase == "move":
        return Search(game, state, random).plan()
    return actions_in_style(game, state, style_for(level, game.setup), random)


def actions_in_style(game: Arena, state: ArenaState, style: Style, random: Random) -> Sequence[Action]:
    if state.phase == "move":
        return Mover(game, state, style, random).plan()
    if state.phase == "shoot":
        return [next_shot(game.setup, state, style, random)]
    return line_up(game.setup, state, style, random)
