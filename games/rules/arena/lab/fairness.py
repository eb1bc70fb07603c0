"""Measures the Tournament rules against their targets, and prints the table in docs/balance.md.

python -m games.rules.arena.lab.fairness --level normal --games 200 --lesser-games 48 --seed 9001
"""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from random import Random
from statistics import mean, median
from typing import NamedTuple

from games.rules.arena import RULEBOOK
from games.rules.arena.computer import actions_in_style, computer_actions
from games.rules.arena.computer.chances import BLUES_SHARE
from games.rules.arena.computer.style import RUSH, TURTLE
from games.rules.arena.game import Arena
from games.rules.basics import SIDES, Json, Level, Side
from games.rules.dice import RandomDice
from games.rules.protocol import Action
from games.rules.rulebook import Board
from games.rules.simulation import Seat, computer_setup

MARINES, ZOMBIES = 0, 1
HEADINGS = ("Blue in a mirror", "Marines", "By objective", "Median rounds", "Unarmed", "Rush", "Turtle")


class Entrant(NamedTuple):
    acts: Callable[..., Sequence[Action]]
    seat: Seat


class Ending(NamedTuple):
    blues_share: float
    # Of the first of the two entrants, whichever colour it had.
    share: float
    by_objective: bool
    rounds: int


class Ground(NamedTuple):
    options: Json
    board: Board
    level: Level

    def play(self, pairs: Sequence[tuple[Entrant, Entrant]], count: int, seed: str) -> list[Ending]:
        """The pairs take turns, each playing one game in either colour."""
        seatings = [dict(zip(SIDES, order, strict=True)) for pair in pairs for order in (pair, pair[::-1])]
        bouts = cycle([(self._open(entrants), entrants) for entrants in seatings])
        return [_play(*next(bouts), swapped=number % 2 == 1, seed=f"{seed}/{number}") for number in range(count)]

    def _open(self, entrants: dict[Side, Entrant]) -> Arena:
        levels, seats = dict.fromkeys(SIDES, self.level), {side: entrants[side].seat for side in SIDES}
        return RULEBOOK.open(computer_setup(RULEBOOK, levels, self.options, self.board.layout, seats=seats))


def _play(game: Arena, entrants: dict[Side, Entrant], swapped: bool, seed: str) -> Ending:
    dice, mind = RandomDice(Random(f"dice {seed}")), Random(f"mind {seed}")
    state = game.start(dice).state
    while not state.outcome:
        for action in entrants[state.turn].acts(game, state, random=mind):
            state = game.apply(state, action, dice).state
    blue = BLUES_SHARE[state.outcome.winner]
    return Ending(blue, 1 - blue if swapped else blue, state.outcome.by_objective, state.round)


def measure(ground: Ground, count: int, lesser_count: int, seed: str) -> list[str]:
    """One figure for each of the `HEADINGS`. The last three are far from even, so they need fewer games."""
    balanced = partial(computer_actions, level=ground.level)

    def against_balanced(
        acts: Callable[..., Sequence[Action]], money: int | None = None
    ) -> list[tuple[Entrant, Entrant]]:
        return [(Entrant(acts, Seat(roster, money)), Entrant(balanced, Seat(roster))) for roster in (MARINES, ZOMBIES)]

    mirrors = ground.play(against_balanced(balanced), count, f"{seed}/mirror")
    rosters = ground.play(
        [(Entrant(balanced, Seat(MARINES)), Entrant(balanced, Seat(ZOMBIES)))], count, f"{seed}/rosters"
    )
    challengers = {
        "unarmed": against_balanced(balanced, money=0),
        "rush": against_balanced(partial(actions_in_style, style=RUSH)),
        "turtle": against_balanced(partial(actions_in_style, style=TURTLE)),
    }
    upsets = [ground.play(pairs, lesser_count, f"{seed}/{name}") for name, pairs in challengers.items()]
    return [
        f"{mean(ending.blues_share for ending in mirrors):.0%}",
        f"{mean(ending.share for ending in rosters):.0%}",
        f"{mean(ending.by_objective for ending in mirrors + rosters):.0%}",
        f"{median(ending.rounds for ending in mirrors + rosters):g}",
        *(f"{mean(ending.share for ending in endings):.0%}" for endings in upsets),
    ]


def main(arguments: Sequence[str] | None = None) -> None:
    boards = {board.slug: board for board in RULEBOOK.boards}
    parser = ArgumentParser(description="Measure the Tournament rules between computer players.")
    parser.add_argument("--level", choices=RULEBOOK.levels, default="normal")
    parser.add_argument("--games", type=int, default=400, help="mirror matches, and as many of Marines against Zombies")
    parser.add_argument("--lesser-games", type=int, default=100, help="for each of unarmed, rush and turtle")
    parser.add_argument("--maps", nargs="+", choices=boards, default=list(boards))
    parser.add_argument("--modes", nargs="+", choices=("flag", "orbs"), default=["flag", "orbs"])
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args(arguments)
    if min(given.games, given.lesser_games) < 1:
        parser.error("each contest needs at least one game")
    print(f"| Map | Mode | {' | '.join(HEADINGS)} |\n|{' --- |' * (len(HEADINGS) + 2)}")
    for slug in given.maps:
        for mode in given.modes:
            ground = Ground(RULEBOOK.presets["tournament"] | {"mode": mode}, boards[slug], given.level)
            figures = measure(ground, given.games, given.lesser_games, f"{given.seed}/{slug}/{mode}")
            print(f"| {boards[slug].name} | {mode.title()} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
