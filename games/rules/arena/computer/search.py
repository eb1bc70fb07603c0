"""The expert's movement. It drafts the whole turn in several styles, plays each out with any reply, and keeps the best.

Then it takes one counter at a time, and looks for a better square for that counter to finish on.
"""

from collections.abc import Sequence
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from games.rules.arena.aftermath import steps_for_round
from games.rules.arena.computer.casualties import likeliest_next_round
from games.rules.arena.computer.chances import blues_chance
from games.rules.arena.computer.moving import Mover
from games.rules.arena.computer.roles import goals
from games.rules.arena.computer.routes import bits
from games.rules.arena.computer.style import EXPECTED_REPLY, Style, drafting_styles, style_for
from games.rules.arena.computer.survey import Survey, Unit, open_slope, units
from games.rules.arena.game import Arena
from games.rules.arena.movement import Field
from games.rules.arena.state import ArenaState, End, Move, Piece
from games.rules.arena.terrain import Mask
from games.rules.basics import SIDES, Square, other
from games.rules.dice import ScriptedDice
from games.rules.errors import Illegal
from games.rules.protocol import Action

Turn = tuple[Action, ...]

MOST_DRAFTS = 4
# The squares tried for a counter: those that differ in whom they expose it to, and some picked by chance.
DISTINCT_SQUARES, STRAY_SQUARES = 8, 3
# The budget is counted in work, so that a seed gives the same game on any machine. A unit is one square weighed, and
# judging a position costs `JUDGING` for each counter. Only huge maps and rosters spend it all.
MOST_WORK, JUDGING = 80_000, 5
# The chance of winning that it must gain for each counter that leaves the first draft, and for each step that a counter
# ends from its goal. A position's signs are sharp about the next round and vague about the rest, which goals cover.
DOUBT, DRIFT = 0.002, 0.003
# Looking ahead, a counter that breaks off is taken to roll this.
USUAL_ROLL = 4


class Trial(NamedTuple):
    worth: float
    turn: Turn
    # How many of its actions can be played before a die has to be seen.
    certain: int
    # The position once both sides have moved, and the chance of winning from it.
    end: ArenaState
    chance: float


class Search:
    def __init__(self, game: Arena, state: ArenaState, random: Random) -> None:
        self.game, self.setup, self.state, self.side, self.random = game, game.setup, state, state.turn, random
        self.style = style_for("expert", self.setup)
        self.survey = Survey(self.setup, state, self.style)
        self.team = units(self.setup, state, self.side)
        self.work = 0
        # After a die the search starts again, with a share of the budget for the counters that have yet to move.
        unmoved = [unit for unit in self.team if unit.piece.steps == steps_for_round(unit.fighter, unit.piece)]
        self.share = len(unmoved) / max(len(self.team), 1)
        self.aims = goals(self.survey, state, random)
        self.first_draft = self._imagine(state, self.style)[0]

    def plan(self) -> Sequence[Action]:
        best = self._judge(self.first_draft)
        assert best
        for style in islice(drafting_styles(self.random), int(MOST_DRAFTS * self.share)):
            if self._may_go_on(best):
                best = self._better(best, self._imagine(self.state, style)[0])
        order = sorted(self.team, key=lambda unit: (not unit.piece.carrying, self.random.random()))
        looks = 2 if self.style.looks_twice and self.side != self.state.first else 1
        for unit in order * looks:
            if unit.piece.steps and self._may_go_on(best):
                best = self._with_better_square(best, unit)
        turn, certain = best.turn, best.certain
        return turn[: certain + 1] if certain < len(turn) else [*turn, End(self.side)]

    def _may_go_on(self, best: Trial) -> bool:
        return self.work <= MOST_WORK * self.share and best.chance < 1

    def _better(self, best: Trial, turn: Turn) -> Trial:
        trial = self._judge(turn) if set(turn) != set(best.turn) else None
        return trial if trial and trial.worth > best.worth else best

    def _with_better_square(self, best: Trial, unit: Unit) -> Trial:
        """Squares are sifted with the enemy's reply held still. The likeliest is then judged in full."""
        fighter, number = unit.fighter, unit.fighter.number
        last = next((action for action in reversed(best.turn) if _actor(action) == fighter.id), None)
        rest = tuple(action for action in best.turn if action is not last or not isinstance(last, Move))
        rehearsal = self._rehearse(rest)
        if not rehearsal or rehearsal[0].outcome or best.end.outcome:
            return best
        state, piece = rehearsal[0], rehearsal[0].pieces[number]
        # A leg that picks something up or delivers it is left as it is.
        if not piece.at or piece.carrying != best.end.pieces[number].carrying:
            return best
        unit = Unit(fighter, piece, self.setup.terrain.bit(piece.at))
        free = self.survey.free_squares(unit) if unit.bit & self.survey.field.contact else self.setup.terrain.floor
        likeliest: tuple[float, Square | None] = (
            best.chance + DOUBT - self._drift(number, best.end.pieces[number]),
            None,
        )
        for square in self._squares(state, best.end, unit, self.survey.home if piece.carrying else self.aims[number]):
            at, hp = next(self.setup.terrain.squares(square)), piece.hp - (0 if square & free else USUAL_ROLL)
            if hp > 0 and at != best.end.pieces[number].at:
                moved = replace(piece, at=at, hp=hp)
                chance = self._chance(_with_piece(best.end, number, moved)) - self._drift(number, moved)
                likeliest = (chance, at) if chance > likeliest[0] else likeliest
        if not (to := likeliest[1]):
            return best
        return self._better(best, rest if to == piece.at else (*rest, Move(self.side, fighter.id, to)))

    def _squares(self, state: ArenaState, end: ArenaState, unit: Unit, goal: Mask) -> list[Mask]:
        terrain, field = self.setup.terrain, Field(self.setup, state, self.side)
        foes = units(self.setup, end, other(self.side))
        reach = field.destinations(unit.piece, field.rings(unit.piece, unit.piece.steps))
        reach = (reach & ~terrain.mask(field.errands(unit.piece)) | unit.bit) & ~sum({foe.bit for foe in foes})
        zones = [terrain.surround(foe.bit) for foe in foes]
        zones += [self.survey.covered(foe, gun) for foe in foes for gun in {*foe.fighter.guns, *unit.fighter.guns}]
        distinct: dict[tuple[bool, ...], Mask] = {}
        for square, _ in self.survey.slope(goal).costs(reach):
            distinct.setdefault(tuple([bool(zone & square) for zone in zones]), square)
            if len(distinct) == DISTINCT_SQUARES:
                break
        others = list(bits(reach & ~sum(distinct.values())))
        return [*distinct.values(), *self.random.sample(others, min(len(others), STRAY_SQUARES))]

    def _judge(self, turn: Turn) -> Trial | None:
        reordered = self._dice_last(turn)
        if rehearsal := self._rehearse(reordered):
            turn = reordered
        elif not (rehearsal := self._rehearse(turn)):
            return None
        state, certain = self._after_reply(rehearsal[0]), rehearsal[1]
        chance, changed = self._chance(state), {_actor(action) for action in set(turn) ^ set(self.first_draft)}
        drift = sum(self._drift(number, state.pieces[number]) for number in self.aims)
        worth = (chance + self._chance_a_round_later(state, chance)) / 2
        return Trial(worth - DOUBT * len(changed) - drift, turn, certain, state, chance)

    def _drift(self, number: int, piece: Piece) -> float:
        """The signs know what a carrier is doing, so it is not held to a goal."""
        if piece.carrying or not piece.at:
            return 0
        steps = open_slope(self.setup.terrain, self.aims[number]).cost
        before, after = (steps(self.setup.terrain.mask([one.at])) for one in (self.state.pieces[number], piece))
        return DRIFT * (after - before)

    def _chance_a_round_later(self, end: ArenaState, now: float) -> float:
        """If this round goes as is likeliest, and both sides then move as usual.

        The races for a flag and for orb points turn on such things. One for every orb is too slow for a round to tell.
        """
        if self.setup.mode == "orbs" and not self.setup.orb_points:
            return now
        movers = SIDES if self.setup.initiative else (end.first,)
        starts = [likeliest_next_round(self.setup, end, first) for first in movers]
        ends = [self._after_reply(self._imagine(start, EXPECTED_REPLY)[1]) for start in starts if start]
        return fmean(map(self._chance, ends)) if ends else now

    def _after_reply(self, state: ArenaState) -> ArenaState:
        if state.turn != state.first or state.outcome:
            return state
        return self._imagine(self.game.apply(state, End(state.turn), ScriptedDice([])).state, EXPECTED_REPLY)[1]

    def _chance(self, end: ArenaState) -> float:
        self.work += JUDGING * len(end.pieces)
        chance = blues_chance(self.setup, end)
        return chance if self.side == "blue" else 1 - chance

    def _dice_last(self, turn: Turn) -> Turn:
        """Counters that only break off go last, so that the rest of the turn is played as it was planned."""
        actors, contact = [_actor(action) for action in turn], self.survey.field.contact
        late = {unit.fighter.id for unit in self.team if unit.bit & contact and actors.count(unit.fighter.id) == 1}
        return tuple(sorted(turn, key=lambda action: isinstance(action, Move) and action.piece in late))

    def _rehearse(self, turn: Turn) -> tuple[ArenaState, int] | None:
        """Where the actions lead, and how many come before a die. None if a change has made one of them illegal."""
        state, certain = self.state, len(turn)
        for number, action in enumerate(turn):
            if state.outcome:
                break
            try:
                step = self.game.apply(state, action, ScriptedDice([USUAL_ROLL]))
            except Illegal:
                return None
            state = step.state
            certain = certain if step.undoable else min(certain, number)
        return state, certain

    def _imagine(self, state: ArenaState, style: Style) -> tuple[Turn, ArenaState]:
        """A whole movement phase in one style, short of its end, and where it would lead."""
        turn: list[Action] = []
        while not state.outcome:
            mover = Mover(self.game, state, style, self.random)
            *played, last = mover.plan()
            self.work += mover.squares_weighed
            if isinstance(last, End):
                return (*turn, *played), mover.state
            turn += [*played, last]
            state = self.game.apply(mover.state, last, ScriptedDice([USUAL_ROLL])).state
        return tuple(turn), state


def _actor(action: Action) -> str:
    return getattr(action, "piece", "")


def _with_piece(state: ArenaState, number: int, piece: Piece) -> ArenaState:
    return replace(state, pieces=(*state.pieces[:number], piece, *state.pieces[number + 1 :]))
