"""Where a computer player's counters start."""

from random import Random

from games.rules.arena.computer.roles import goals
from games.rules.arena.computer.style import Style
from games.rules.arena.computer.survey import Survey, open_slope
from games.rules.arena.deployment import default_position, open_squares
from games.rules.arena.setup import Setup
from games.rules.arena.state import ArenaState, End, Place
from games.rules.basics import other
from games.rules.protocol import Action


def line_up(setup: Setup, state: ArenaState, style: Style, random: Random) -> list[Action]:
    """Each counter takes a square near the objective, give or take the style's `opening`."""
    side, terrain = state.turn, setup.terrain
    span = setup.span[side]
    if [piece.at for piece in state.pieces[span]] != default_position(setup)[span]:
        return [End(side)]
    objective = terrain.mask(setup.orbs or [terrain.base[other(side)]])
    aims = goals(Survey(setup, state, style), state, random) if style.deploys else {}
    squares, luck = open_squares(setup, state), 2 * style.opening_in(setup.mode)
    places: list[Action] = []
    team = sorted(setup.team[side], key=lambda fighter: -fighter.speed)
    for fighter in setup.team[side]:
        # The first race is run by the quicker half, so a player with a plan gets its variety from the slower.
        leeway = 3 * luck if style.deploys and team.index(fighter) * 2 >= len(team) else luck
        slope = open_slope(terrain, aims.get(fighter.number, objective))
        _, at = min((slope.cost(terrain.bit(at)) + random.random() * leeway, at) for at in squares)
        if at != state.pieces[fighter.number].at:
            places.append(Place(side, fighter.id, at))
    return [*places, End(side)]
