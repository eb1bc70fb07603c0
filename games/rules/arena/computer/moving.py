"""A side's movement: the flag's relay first, then each counter to its best square."""

from collections.abc import Iterator, Sequence
from random import Random

from games.rules.arena.aftermath import steps_for_round
from games.rules.arena.computer.foresight import Foresight, coming_home
from games.rules.arena.computer.relay import Stint, relay_actions, stints
from games.rules.arena.computer.roles import goals
from games.rules.arena.computer.style import Style
from games.rules.arena.computer.survey import Survey, Unit, units
from games.rules.arena.game import Arena
from games.rules.arena.movement import Field
from games.rules.arena.objectives import errands, legal_takes
from games.rules.arena.state import ArenaState, End, Move
from games.rules.arena.terrain import Mask
from games.rules.dice import ScriptedDice
from games.rules.protocol import Action

# In steps: for picking something up or banking it, and for a capture.
ERRAND, CAPTURE = 8, 100
# How many squares a counter weighs, and how many of those it looks ahead from.
MOST_SQUARES, MOST_FORESEEN = 80, 12
OPENING_ROUNDS = 2


class Mover:
    def __init__(self, game: Arena, state: ArenaState, style: Style, random: Random) -> None:
        self.game, self.setup, self.state, self.style, self.random = game, game.setup, state, style, random
        self.survey = Survey(game.setup, state, style, coming_home(game.setup, state))
        self.squares_weighed = 0
        self.noise = max(style.noise, style.opening_in(self.setup.mode) * (state.round <= OPENING_ROUNDS))

    def plan(self) -> Sequence[Action]:
        """As far as the first die. What follows depends on the roll, so it is planned afresh."""
        planned: list[Action] = []
        for action in self._intentions():
            planned.append(action)
            # Any face will do: a step that rolls ends the plan, and is thrown away.
            step = self.game.apply(self.state, action, ScriptedDice([1]))
            if not step.undoable:
                return planned
            self.state = step.state
        return [*planned, End(self.state.turn)]

    def _intentions(self) -> Iterator[Action]:
        """Each action is played on `self.state` before the next is worked out."""
        latest = self.state.clock
        if self.setup.mode == "flag":
            yield from self._relay()
        else:
            while take := next(legal_takes(self.setup, self.state), None):
                yield take
        aims = goals(self.survey, self.state, self.random)
        for fighter, piece, _ in sorted(self._team(), key=lambda unit: (not unit.piece.carrying, -unit.fighter.speed)):
            settled = piece.steps < steps_for_round(fighter, piece) and piece.moved != latest and not piece.gave
            if settled or piece.carrying == "flag":
                continue
            while move := self._best_move(fighter.number, aims[fighter.number]):
                load = self.state.pieces[fighter.number].carrying
                yield move
                if self.state.pieces[fighter.number].carrying == load:
                    break
                aims = goals(self.survey, self.state, self.random)

    def _team(self) -> list[Unit]:
        return units(self.setup, self.state, self.state.turn)

    def _relay(self) -> list[Action]:
        survey, field = self.survey, Field(self.setup, self.state, self.state.turn)
        homeward = survey.slope(survey.home)
        best: tuple[float, Stint, Mask] | None = None
        appraisers = {}
        for stint in stints(field, self._team(), homeward, self.style.relay):
            number = stint.unit.fighter.number
            if number not in appraisers:
                appraisers[number] = survey.appraiser(stint.unit, laden=True)
            tolls = [(link.unit, survey.break_off_cost(link.unit, laden=True)) for link in stint.chain()]
            handling = sum(0.1 + toll / 2 for _, toll in tolls[:-1])
            free = survey.free_squares(stint.unit)
            for rank, (square, cost) in enumerate(homeward.costs(stint.reach)):
                if rank == MOST_SQUARES:
                    break
                value = self._luck() - cost - handling - (0 if square & free else tolls[-1][1])
                if square != survey.home or self.setup.hold_it:
                    value += appraisers[number](square) + stint.unit.fighter.speed / 2
                value += CAPTURE * (square == survey.home)
                if not best or value > best[0]:
                    best = (value, stint, square)
        return relay_actions(field, best[1], best[2]) if best else []

    def _best_move(self, number: int, goal: Mask) -> Move | None:
        survey, state, fighter, piece = self.survey, self.state, self.setup.fighters[number], self.state.pieces[number]
        if not piece.steps or not piece.at:
            return None
        terrain, field = survey.terrain, Field(self.setup, state, fighter.side)
        unit, laden = Unit(fighter, piece, terrain.bit(piece.at)), bool(piece.carrying)
        reach = field.destinations(piece, field.rings(piece, piece.steps)) | unit.bit
        prizes = terrain.mask(errands(self.setup, state, fighter.side, piece.carrying))
        appraise, toll, free = (
            survey.appraiser(unit, laden),
            survey.break_off_cost(unit, laden),
            survey.free_squares(unit),
        )
        if self.style.blocks and goal in (survey.home, survey.away):
            prizes |= goal
        centre = 0 if laden else terrain.mask([self.setup.orb_centre])
        options = []
        for square, cost in survey.slope(goal).costs(reach):
            value = appraise(square) - cost + self._luck() + ERRAND * bool(square & prizes)
            value += self.style.centre * (square == centre)
            options.append((value + 0.2 * (square == unit.bit) - (0 if square & free else toll), square))
            if len(options) == MOST_SQUARES:
                break
        if self.style.foresight and self.setup.mode == "flag":
            ahead = Foresight(survey, state, unit)
            likely = sorted(options, reverse=True)[:MOST_FORESEEN]
            options = [(value + ahead.value(square), square) for value, square in likely]
        _, best = max(options)
        return None if best == unit.bit else Move(fighter.side, fighter.id, next(terrain.squares(best)))

    def _luck(self) -> float:
        self.squares_weighed += 1
        return self.random.random() * self.noise
