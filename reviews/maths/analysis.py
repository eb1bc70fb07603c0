"""Splits each swing of a finished match into dice and decision, and finds its turning points.

A decision is all that one side does up to a roll of the dice, or to the end of its phase or turn. Its luck is the
chance after the roll, less the average over every way that the roll could have gone. The rest of its swing is its own.
"""

import time
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from games.rules.basics import Side
from games.rules.chances import BLUES_SHARE
from games.rules.dice import Face, RandomDice
from games.rules.outcomes import Outcomes
from games.rules.protocol import Action, Ending
from games.rules.registry import rulebook
from matches.queries.frames import Stretch, read_rolls, steps_of
from reviews.maths.findings import Findings, Swing, TurningPoint

# Of a longer match only the last steps are reviewed, and only as many as this much processor time allows.
MOST_STEPS, MOST_SECONDS = 3000, 45
TURNING_POINTS, MOST_MISTAKES = 3, 2
# How many of the worst-looking decisions the expert is asked about, and for how many seconds at most.
SUSPECTS, EXPERTS_SECONDS = 10, 15
# A smaller gain than this is within the doubt of the chances, and is not called a better move.
CLEARLY_BETTER = 0.05
# How much of the progress bar the swings take. The expert has the rest.
SWINGS_SHARE = 70
PLACES = 4


class Work(Struct, frozen=True):
    stretch: Stretch
    # The sides that people played. Their mistakes are the ones worth showing.
    people: list[Side]


class Report(Struct, frozen=True):
    percent: int = 0
    findings: Findings | None = None


class Decision(NamedTuple):
    # The step before it and its last step, with the states after each.
    first_seq: int
    last_seq: int
    before: Any
    after: Any
    actions: list[Action]
    # Only its last action can roll: the state that it was played in, and what it rolled.
    eve: Any
    faces: list[Face]


def gain_for(side: Side, blues_gain: float) -> float:
    return blues_gain if side == "blue" else -blues_gain


class Analysis:
    def __init__(self, work: Work) -> None:
        self.work, self.book = work, rulebook(work.stretch.game)
        assert self.book.forecaster
        self.forecaster = self.book.forecaster
        self.game = self.book.open_version(work.stretch.setup, work.stretch.rules_version)
        self.decisions: list[Decision] = []
        self.swings: list[Swing] = []
        self._asked: dict[int, TurningPoint] = {}

    def reports(self) -> Iterator[Report]:
        """The last one has the findings."""
        seq, state, ending = self._replay()
        chance, deadline = self._chance(state), time.process_time() + MOST_SECONDS
        # From the end backwards, so that it is the opening that is left out if time runs short.
        for decision in reversed(self.decisions):
            if time.process_time() > deadline:
                break
            before, expected = self._chance(decision.before), self._expected(decision, chance)
            parts = round(chance - expected, PLACES), round(expected - before, PLACES)
            self.swings.append(Swing(decision.last_seq, decision.before.round, decision.before.turn, chance, *parts))
            seq, chance = decision.first_seq, before
            yield Report(SWINGS_SHARE * len(self.swings) // len(self.decisions))
        self.swings.reverse()
        self.decisions = self.decisions[len(self.decisions) - len(self.swings) :]

        suspects, deadline = self._suspects(), time.process_time() + EXPERTS_SECONDS
        for done, place in enumerate(suspects):
            if time.process_time() < deadline:
                self._ask_expert(place)
                yield Report(SWINGS_SHARE + (95 - SWINGS_SHARE) * (done + 1) // len(suspects))
        points = [self._ask_expert(place) for place in self._turning_points()]
        yield Report(100, Findings(seq, chance, self.swings, points, ending))

    def _replay(self) -> tuple[int, Any, float | None]:
        """Fills `decisions`. It gives the last step and state of play, and any result that did not come from play."""
        first, *moves = self.work.stretch.moves
        steps = steps_of(self.game, self.work.stretch)
        seq = first_seq = first.seq
        state = before = next(steps).state
        actions: list[Action] = []
        ending = None
        for move, step in zip(moves, steps, strict=True):
            action = self.game.read_action(msgspec.json.decode(move.action))
            if isinstance(action, Ending):
                ending = BLUES_SHARE[step.state.outcome.winner]
                break
            actions.append(action)
            if not step.undoable:
                faces = [roll.face for roll in read_rolls([move.rolls])]
                self.decisions.append(Decision(first_seq, move.seq, before, step.state, actions, state, faces))
                first_seq, before, actions = move.seq, step.state, []
            seq, state = move.seq, step.state
        if actions:
            self.decisions.append(Decision(first_seq, seq, before, state, actions, state, []))
        return seq, state, ending

    def _chance(self, state: Any) -> float:
        return round(self.forecaster.blues_chance(self.game, state), PLACES)

    def _expected(self, decision: Decision, after: float) -> float:
        return self._worth(decision.eve, decision.actions[-1]) if decision.faces else after

    def _worth(self, state: Any, action: Action) -> float:
        return round(Outcomes(self.game, self.forecaster, state, action).blues_chance(), PLACES)

    def _suspects(self) -> list[int]:
        judged = [place for place, swing in enumerate(self.swings) if swing.side in self.work.people]
        places = judged or range(len(self.swings))
        gains = {place: gain_for(self.swings[place].side, self.swings[place].decision) for place in places}
        return sorted(gains, key=lambda place: gains[place])[:SUSPECTS]

    def _ask_expert(self, place: int) -> TurningPoint:
        if place not in self._asked:
            decision = self.decisions[place]
            actions, eve = self._experts_choice(decision.before)
            self._asked[place] = TurningPoint(
                swing=place,
                seq=decision.first_seq,
                state=self.game.dump(decision.before),
                played=msgspec.to_builtins(decision.actions),
                faces=decision.faces,
                expert=msgspec.to_builtins(actions),
                experts_chance=self._worth(eve, actions[-1]),
            )
        return self._asked[place]

    def _experts_choice(self, state: Any) -> tuple[list[Action], Any]:
        """The strongest computer player's decision, and the state in which it plays the last action of it."""
        actions, random = [], Random(0)
        while True:
            for action in self.book.computer_actions(self.game, state, self.book.levels[-1], random):
                actions.append(action)
                step = self.game.apply(state, action, RandomDice(random))
                if not step.undoable:
                    return actions, state
                state = step.state

    def _turning_points(self) -> list[int]:
        """The costliest mistakes and then the widest swings, from different turns where there are enough."""
        costs = {place: cost_of(self.swings[place], point) for place, point in self._asked.items()}
        mistakes = sorted((place for place in costs if costs[place] >= CLEARLY_BETTER), key=lambda place: -costs[place])
        widest = sorted(range(len(self.swings)), key=self._interest, reverse=True)
        turns: dict[tuple[int, Side], int] = {}
        for places, most in ((mistakes, MOST_MISTAKES), (widest, TURNING_POINTS)):
            for place in places:
                if len(turns) < most:
                    turns.setdefault((self.swings[place].round, self.swings[place].side), place)
        return sorted(list(dict.fromkeys([*turns.values(), *widest]))[:TURNING_POINTS])

    def _interest(self, place: int) -> float:
        """The width of a swing. It counts for half if no piece acts, as there is then little to show or to learn."""
        swing, actions = self.swings[place], self.decisions[place].actions
        return abs(swing.dice + swing.decision) / (1 if any(hasattr(action, "piece") for action in actions) else 2)


def cost_of(swing: Swing, point: TurningPoint) -> float:
    """How much better the expert's choice was for the side that chose, with the dice of both left out."""
    return round(gain_for(swing.side, point.experts_chance - (swing.chance - swing.dice)), PLACES)
