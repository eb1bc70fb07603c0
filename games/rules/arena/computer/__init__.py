"""Computer players. They see the state and nothing else."""

from collections.abc import Sequence
from random import Random

from games.rules.arena.game import Arena
from games.rules.arena.objectives import errands
from games.rules.arena.state import ArenaState, End, Move, Shoot, Take
from games.rules.arena.terrain import UNREACHABLE, walking_steps
from games.rules.basics import Level
from games.rules.protocol import Action


def computer_actions(game: Arena, state: ArenaState, level: Level, random: Random) -> Sequence[Action]:
    setup, legal = game.setup, game.legal_actions(state)
    if eager := [action for action in legal if isinstance(action, Shoot | Take)]:
        return [random.choice(eager)]
    for fighter in setup.team[state.turn]:
        piece = state.pieces[fighter.number]
        moves = [action for action in legal if isinstance(action, Move) and action.piece == fighter.id]
        goals = errands(setup, state, state.turn, piece.carrying)
        if moves and goals and piece.at:
            steps = walking_steps(setup.terrain, next(iter(goals)))
            best = min(moves, key=lambda move: steps.get(move.to, UNREACHABLE) + random.random())
            if steps.get(best.to, UNREACHABLE) < steps.get(piece.at, UNREACHABLE):
                return [best]
    return [End(state.turn)]
