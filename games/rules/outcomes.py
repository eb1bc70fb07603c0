"""Every way that the dice of one action can fall, with its chance. The rules themselves play each way out."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from heapq import heappop, heappush
from itertools import count, product
from math import prod
from random import Random
from typing import Any

import msgspec

from games.rules.chances import Forecaster
from games.rules.dice import Dice, Die, Face, Roll
from games.rules.protocol import Action, Event, Game, Step

# Enough for three fights at once in full. Beyond it, the least likely ways are each rolled to their end once.
MOST_WAYS = 400

Faces = tuple[Face, ...]


class _SteeredDice(Dice):
    """Shows the given faces, and then rolls."""

    def __init__(self, faces: Sequence[Face], random: Random) -> None:
        super().__init__()
        self._faces, self._random = faces, random

    def _draw(self, die: Die) -> Face:
        number = len(self.rolls)
        return self._faces[number] if number < len(self._faces) else self._random.choice(die.faces)


class Outcomes:
    def __init__(self, game: Game[Any], forecaster: Forecaster, state: Any, action: Action) -> None:
        self._game, self._forecaster, self._state, self._action = game, forecaster, state, action
        self._random = Random(0)
        self._known: dict[Hashable, dict[Faces, float]] = {}

    def ways(self) -> list[tuple[float, Any]]:
        """Each chance with the state that it leads to. The chances add up to 1."""
        order = count()
        ways: list[tuple[float, Any]] = []
        waiting: list[tuple[float, int, Faces]] = [(-1.0, next(order), ())]
        while waiting:
            unlikelihood, _, faces = heappop(waiting)
            step = self._play(faces)
            event = _rolling(step, len(faces))
            if event is None or len(ways) + len(waiting) >= MOST_WAYS:
                ways.append((-unlikelihood, step.state))
                continue
            for more, chance in self._results(faces, event).items():
                heappush(waiting, (unlikelihood * chance, next(order), faces + more))
        return ways

    def blues_chance(self) -> float:
        """What Blue can expect from the action, before its dice are seen."""
        chances: dict[str, float] = defaultdict(float)
        states = {}
        for chance, state in self.ways():
            saved = self._game.dump(state)
            chances[saved] += chance
            states[saved] = state
        return sum(chance * self._forecaster.blues_chance(self._game, states[key]) for key, chance in chances.items())

    def _play(self, faces: Faces) -> Step[Any]:
        return self._game.apply(self._state, self._action, _SteeredDice(faces, self._random))

    def _results(self, earlier: Faces, event: Event) -> dict[Faces, float]:
        """For each result that this event could have, some faces that give it, and its chance."""
        purpose, _ = self._forecaster.read_roll(event)
        if purpose not in self._known:
            named = {die.name: die for die in self._game.dice}
            dice = [named[roll.die] for roll in msgspec.convert(event["rolls"], list[Roll], from_attributes=True)]
            examples: dict[Hashable, Faces] = {}
            chances: dict[Faces, float] = {}
            for faces in product(*(dict.fromkeys(die.faces) for die in dice)):
                rolled = _rolling(self._play(earlier + faces), len(earlier))
                assert rolled
                example = examples.setdefault(self._forecaster.read_roll(rolled)[1], faces)
                chance = prod(die.faces.count(face) / len(die.faces) for die, face in zip(dice, faces, strict=True))
                chances[example] = chances.get(example, 0) + chance
            self._known[purpose] = chances
        return self._known[purpose]


def _rolling(step: Step[Any], seen: int) -> Event | None:
    """The event that rolled the next dice after the first `seen`."""
    for event in step.events:
        seen -= len(event.get("rolls", ()))
        if seen < 0:
            return event
    return None
