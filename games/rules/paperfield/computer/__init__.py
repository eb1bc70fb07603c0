"""Computer players. They see the state, and never the dice."""

from random import Random

from games.rules.basics import Level
from games.rules.paperfield.computer.hard import Hard
from games.rules.paperfield.computer.players import Easy, Normal, Player
from games.rules.paperfield.position import Position
from games.rules.protocol import Action

PLAYERS: dict[Level, type[Player]] = {"easy": Easy, "normal": Normal, "hard": Hard}


def choose(position: Position, level: Level, random: Random) -> list[Action]:
    return PLAYERS[level](position, random).act()
