"""Computer players. They see the state, and never the dice."""

from random import Random

from games.rules.basics import Level
from games.rules.paperfield.computer.expert import Expert, is_familiar
from games.rules.paperfield.computer.hard import Hard
from games.rules.paperfield.computer.players import Easy, Normal, Player
from games.rules.paperfield.position import Position
from games.rules.protocol import Action

PLAYERS: dict[Level, type[Player]] = {"easy": Easy, "normal": Normal, "hard": Hard, "expert": Expert}


def choose(position: Position, level: Level, random: Random) -> list[Action]:
    if level == "expert" and not is_familiar(position):
        level = "hard"
    return PLAYERS[level](position, random).act()
