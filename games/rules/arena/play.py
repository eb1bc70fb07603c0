"""A working copy of a state, on which one action and all that follows from it are played out."""

from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaState, Piece
from games.rules.basics import Side, Square, other
from games.rules.dice import Dice
from games.rules.geometry import square_name
from games.rules.protocol import Event, Outcome, Step, game_over


class Play:
    def __init__(self, setup: Setup, state: ArenaState, dice: Dice) -> None:
        self.setup = setup
        self.dice = dice
        self.turn, self.round, self.phase, self.clock = state.turn, state.round, state.phase, state.clock
        self.first = state.first
        self.pieces = list(state.pieces)
        self.orbs = list(state.orbs)
        self.scores = dict(state.scores)
        self.outcome: Outcome | None = None
        self.events: list[Event] = []
        self._first_roll = self._rolls_told = len(dice.rolls)

    def step(self, plain: bool) -> Step[ArenaState]:
        state = ArenaState(
            turn=self.turn,
            round=self.round,
            outcome=self.outcome,
            phase=self.phase,
            pieces=tuple(self.pieces),
            orbs=tuple(sorted(self.orbs)),
            scores=self.scores,
            clock=self.clock,
            first=self.first,
        )
        return Step(state, self.events, plain and not self.outcome and len(self.dice.rolls) == self._first_roll)

    def tell(self, kind: str, text: str, **details: Any) -> None:
        """Add an event, with the dice rolled since the last one. `shapes.py` lists the kinds."""
        event = {"type": kind, "text": text, **details}
        if rolls := self.dice.rolls[self._rolls_told :]:
            event["rolls"] = [{"side": roll.side, "die": roll.die, "face": roll.face} for roll in rolls]
            self._rolls_told += len(rolls)
        self.events.append(event)

    def change(self, fighter: Fighter, **changes: Any) -> None:
        self.pieces[fighter.number] = replace(self.pieces[fighter.number], **changes)

    def arrive(self, fighter: Fighter, at: Square, **changes: Any) -> None:
        self.clock += 1
        self.change(fighter, at=at, moved=self.clock, **changes)

    def score(self, side: Side, field: str, gain: int) -> None:
        self.scores[side] = replace(self.scores[side], **{field: getattr(self.scores[side], field) + gain})

    def finish(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.events.append(game_over(outcome))

    def bank(self, side: Side) -> None:
        self.score(side, "banked", 1)
        if self.setup.orb_points:
            self.score(side, "points", 1)
        if self.setup.wins_at_once:
            self.win_if_all_banked(side)

    def win_if_all_banked(self, side: Side) -> None:
        if self.scores[side].banked == len(self.setup.orbs):
            self.finish(Outcome(side, "orbs", f"{side.title()} has banked every orb and wins.", by_objective=True))

    def hurt(self, victim: Fighter, damage: int, by: Fighter | None = None) -> None:
        piece = self.pieces[victim.number]
        lost = min(damage, piece.hp)
        if by and by.side != victim.side:
            tally = self.pieces[by.number]
            self.change(by, damage=tally.damage + lost, kills=tally.kills + (lost == piece.hp))
        if lost < piece.hp:
            self.change(victim, hp=piece.hp - lost)
        else:
            self._kill(victim, piece)

    def push(self, victim: Fighter, by: Fighter, squares: int, words: str, shout: str) -> None:
        """Straight away from `by`, short of a wall, an enemy or a flag square."""
        start, origin, terrain = self.pieces[victim.number].at, self.pieces[by.number].at, self.setup.terrain
        if not start or not origin or start == origin:
            return
        across, down = start[0] - origin[0], start[1] - origin[1]
        dx, dy = (across // abs(across), 0) if abs(across) >= abs(down) else (0, down // abs(down))
        closed = {*terrain.base.values(), *(piece.at for piece in self.pieces[self.setup.span[other(victim.side)]])}
        line = [(start[0] + dx * step, start[1] + dy * step) for step in range(1, squares + 1)]
        path = [start, *takewhile(lambda square: terrain.is_floor(square) and square not in closed, line)]
        self.change(victim, at=path[-1])
        where = f" to {square_name(path[-1])}" if path[1:] else ", but has no room to move"
        self.tell("push", f"{victim.label} {words}{where}.", piece=victim.id, path=path, to=path[-1], shout=shout)

    def _kill(self, victim: Fighter, piece: Piece) -> None:
        """A13, and what becomes of its load (A16, A20)."""
        assert piece.at
        enemy, bases = other(victim.side), self.setup.terrain.base
        returns = self.round + (2 if self.setup.slow_return else 1)
        self.change(victim, at=None, hp=0, steps=0, carrying=None, stopped=False, returns=returns, conditions=())
        self.score(enemy, "kills", 1)
        absence = " and misses the next round" if self.setup.slow_return else ""
        text = f"{victim.label} dies on {square_name(piece.at)}{absence}."
        self.tell("death", text, piece=victim.id, at=piece.at, returns=returns)
        if piece.carrying == "flag":
            self.tell("flag_returned", f"{enemy.title()}'s flag returns to its square.", side=enemy, at=bases[enemy])
        elif piece.carrying == "orb":
            owner = next((side for side, base in bases.items() if base == piece.at), None)
            where = f"into {owner.title()}'s base" if owner else f"on {square_name(piece.at)}"
            point = f": a point to {owner.title()}" if owner and self.setup.orb_points else ""
            text = f"{victim.label} drops an orb {where}{point}."
            self.tell("drop", text, piece=victim.id, at=piece.at, banked=owner)
            if owner:
                self.bank(owner)
            else:
                self.orbs.append(piece.at)
