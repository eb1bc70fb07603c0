"""The player that searches a whole turn for the best chance of winning.

A plan moves up to four units, and one of them may stop to fire on its way. Its score is the chance of winning after
it, averaged over the exact odds that the shots destroy their target. Builds, targets and line-ups are tried on the
position and judged in the same way. The work is bounded by the counts below, never by a clock.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations
from math import log
from typing import NamedTuple

from msgspec.structs import replace

from games.rules.basics import Square
from games.rules.geometry import distance, in_sight
from games.rules.paperfield import building, firing
from games.rules.paperfield.computer.deployment import line_up
from games.rules.paperfield.computer.players import Player
from games.rules.paperfield.computer.prospects import Prospects, Stance, chance_of
from games.rules.paperfield.computer.race import WON, kill_chance
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Unit
from games.rules.paperfield.state import Build, End, FieldState, Move, RollDie, Shoot
from games.rules.paperfield.tables import number_on
from games.rules.protocol import Action

PLANS_KEPT = 3
MOVES_IN_A_PLAN = 4
LEGS_TRIED = 40
POSTS_TRIED = 2
# The most that an unspent step is taken to be worth, in log-odds, while plans are still unfinished.
STEP_IN_HAND = 0.15
# `Hard` counts the town for the round limit, and loses its caution in a long game, so it plays these rounds.
LAST_ROUNDS, LONGEST_GAME = 5, 60
# The weights were fitted to forces of 5 to 7, and a much larger one is beyond them.
LARGEST_FORCE = 10
# What counts in a build's favour for each step that it saves. It parts builds that are judged alike.
HINT = 0.002


class Target(NamedTuple):
    # What firing at it adds to the chance of winning. Targets sort by this.
    promise: float
    # The chance that this turn's shots destroy it, and what that adds to the log-odds.
    chance: float
    gain: float


NO_TARGET = Target(0, 0, 0)


class Leg(NamedTuple):
    """What one unit does with its turn. It fires from `post` on its way to `box`, or else from where it stands."""

    unit: Unit
    box: Square
    steps: int
    stance: Stance
    target: Target
    post: Square | None = None


class Plan(NamedTuple):
    score: float
    steps: int
    legs: dict[int, Leg]
    moves: tuple[Leg, ...] = ()


class Expert(Player):
    def marching_order(self) -> list[Unit]:
        """The best judged of the line-ups that change the order of the three leading kinds of unit."""
        usual = super().marching_order()
        kinds = list(dict.fromkeys(unit.kind for unit in usual))
        ranks = [[*leading, *kinds[3:]] for leading in permutations(kinds[:3])]
        orders = [sorted(usual, key=lambda unit: rank.index(unit.kind)) for rank in ranks]
        return max(orders, key=self._judge_line_up)

    def _judge_line_up(self, order: list[Unit]) -> float:
        at = list(self.position.state.at)
        for place in line_up(self.position, order, self.random):
            at[self.position.setup.by_id[place.piece].number] = place.to
        return self._judge(replace(self.position.state, at=tuple(at)))

    def build(self) -> Build | None:
        offers = [offer for offer in (*self._every_rebuild(), *self.bridges(), *self.camps()) if offer[0] > 0]

        def score(offer: tuple[float, Build]) -> float:
            return self._judge(building.build(self.position, offer[1]).state) + HINT * offer[0]

        return max(offers, key=score)[1] if offers else None

    def _every_rebuild(self) -> Iterator[tuple[float, Build]]:
        kinds = {unit.kind: unit for unit in self.position.deposit(self.side)}
        for worth, build in self.rebuilds():
            yield from ((worth, replace(build, piece=unit.id)) for unit in kinds.values())

    def aim(self, shots: list[Shoot]) -> Shoot:
        return self.best_shot(shots)

    def value_of(self, target: Square) -> float:
        return self._kill_chance(target) * (chance_of(self._now + self._gain(target)) - chance_of(self._now))

    def manoeuvre(self) -> list[Action]:
        plan = self._search()
        shooter = max(plan.legs.values(), key=lambda leg: leg.target)
        if plan.score < WON and shooter.target.promise:
            if shooter.post:
                return [Move(self.side, shooter.unit.id, shooter.post)]
            if self.wants_to_fire():
                return [RollDie(self.side, "firing")]
        moves: list[Action] = [Move(self.side, leg.unit.id, leg.box) for leg in plan.moves]
        return moves if plan.score == WON and moves else [*moves, End(self.side)]

    def _search(self) -> Plan:
        """A beam search over ways to share the steps."""
        stays = {
            unit.number: Leg(unit, box, 0, self._prospects.stance(unit, box), self._target_from(unit, box))
            for box, unit in self.shuffled(self.position.friends.items())
        }
        start = Plan(self._score(stays), self.position.state.steps, stays)
        in_hand = max(leg.target for leg in stays.values())
        plans = [self._then(start, leg) for stay in stays.values() for leg in self._worth_trying(stay, in_hand)]

        def gain_a_step(plan: Plan) -> float:
            return (plan.score - start.score) / plan.moves[0].steps

        plans = sorted(plans, key=gain_a_step, reverse=True)[:LEGS_TRIED]
        legs = [plan.moves[0] for plan in plans]
        step_worth = min(max(gain_a_step(plans[:3][-1]), 0), STEP_IN_HAND) if plans else 0
        best = start
        for moves in range(1, MOVES_IN_A_PLAN + 1):
            best = max([best, *plans], key=lambda plan: plan.score)
            if best.score == WON or moves == MOVES_IN_A_PLAN:
                break
            unfinished = [plan for plan in plans if plan.steps]
            beam = sorted(unfinished, key=lambda plan: -plan.score - step_worth * plan.steps)[:PLANS_KEPT]
            plans = [self._then(plan, leg) for plan in beam for leg in legs if _may_follow(plan, leg)]
        return best

    def _then(self, plan: Plan, leg: Leg) -> Plan:
        legs = plan.legs | {leg.unit.number: leg}
        return Plan(self._score(legs), plan.steps - leg.steps, legs, (*plan.moves, leg))

    def _score(self, legs: dict[int, Leg]) -> float:
        log_odds = self._prospects.judge(leg.stance for leg in legs.values())
        target = max(leg.target for leg in legs.values())
        if log_odds == WON or not target.promise:
            return log_odds
        chance = (1 - target.chance) * chance_of(log_odds) + target.chance * chance_of(log_odds + target.gain)
        return log(chance / (1 - chance))

    def _worth_trying(self, stay: Leg, in_hand: Target) -> list[Leg]:
        """The legs that no other of this unit's matches in every way."""
        legs = list(self._legs(stay, in_hand))
        kept = [(self._costs(stay), stay)]
        for costs, leg in sorted(((self._costs(leg), leg) for leg in legs), key=lambda pair: pair[0]):
            rivals = {other.box for others, other in kept if all(a <= b for a, b in zip(others, costs, strict=True))}
            # Two units cannot both take the best box in the town, so each keeps a second.
            enters_town = stay.stance.standing.steps_to_town and not leg.stance.standing.steps_to_town
            if not rivals or (enters_town and len(rivals) == 1 and leg.box not in rivals):
                kept.append((costs, leg))
        return [leg for _, leg in kept[1:]]

    def _costs(self, leg: Leg) -> tuple[float, ...]:
        standing, aims = leg.stance
        threat = max(aim * enemy.frailty for aim, enemy in zip(aims, self._prospects.enemies, strict=True))
        return leg.steps, standing.lag, standing.exposure * standing.frailty, -threat, -leg.target.promise

    def _legs(self, stay: Leg, in_hand: Target) -> Iterator[Leg]:
        """Every move of one unit, and every way on from its best firing posts."""
        unit, steps = stay.unit, self.position.state.steps
        stops = dict(self._walk(stay.box, steps))
        stances = {box: self._prospects.stance(unit, box) for box in stops}
        posts: dict[Target, Leg] = {}
        for box in sorted(stops, key=lambda box: (stances[box].standing.lag + stops[box], stops[box])):
            if (target := self._target_from(unit, box)) > in_hand:
                leg = Leg(unit, box, stops[box], stances[box], target, post=box)
                posts.setdefault(target, leg)
                yield leg
            else:
                yield Leg(unit, box, stops[box], stances[box], stay.target)
        for target in sorted(posts, reverse=True)[:POSTS_TRIED]:
            post = posts[target]
            for box, cost in self._walk(post.box, steps - post.steps):
                yield post._replace(box=box, steps=post.steps + cost, stance=stances[box])

    def _walk(self, origin: Square, steps: int) -> list[tuple[Square, int]]:
        position = self.position
        costs = position.field.walk([origin], position.obstacles, steps)
        return self.shuffled((box, cost) for box, cost in costs.items() if cost and box not in position.filled)

    def _target_from(self, unit: Unit, box: Square) -> Target:
        reach, walls = unit.kind.reach, self.position.walls
        for at, target in self._targets:
            if distance(box, at) <= reach and in_sight(box, at, walls):
                return target
        return NO_TARGET

    @cached_property
    def _targets(self) -> list[tuple[Square, Target]]:
        """What could be fired at this turn, and is worth it. The best come first."""
        position = self.position
        if position.state.phase == "firing":
            return []
        shots = [number_on(face) for face in position.setup.tables.die("firing").faces]
        targets = []
        for box in dict.fromkeys((*position.enemies, *position.structures)):
            if self._could_reach(box) and not firing.target_fault(position, box) and self._gain(box) > 0:
                chance = sum(1 - (1 - self._kill_chance(box)) ** count for count in shots) / len(shots)
                promise = chance * (chance_of(self._now + self._gain(box)) - chance_of(self._now))
                targets.append((box, Target(promise, chance, self._gain(box))))
        return sorted(self.shuffled(targets), key=lambda pair: pair[1], reverse=True)

    def _could_reach(self, target: Square) -> bool:
        steps = self.position.state.steps
        return any(distance(box, target) <= unit.kind.reach + steps for box, unit in self.position.friends.items())

    def _kill_chance(self, target: Square) -> float:
        return kill_chance(self.position, sum(firing.strength_of(self.position, target)))

    def _gain(self, target: Square) -> float:
        """What destroying the target adds to the log-odds. A unit is always worth something."""
        if target not in self._gains:
            state = self.position.state
            if unit := self.position.enemies.get(target):
                gain = max(self._judge(replace(state, wrecked=(*state.wrecked, unit.number))) - self._now, 0.01)
            elif super().value_of(target) <= 0:
                # The weights know little of rivers, and a side must never cut itself off on their word.
                gain = 0
            else:
                left = tuple(structure for structure in state.structures if structure.at != target)
                gain = self._judge(replace(state, structures=left)) - self._now
            self._gains[target] = gain
        return self._gains[target]

    def _judge(self, state: FieldState) -> float:
        return Prospects(Position(self.position.setup, state, self.side)).as_it_stands()

    @cached_property
    def _gains(self) -> dict[Square, float]:
        return {}

    @cached_property
    def _prospects(self) -> Prospects:
        return Prospects(self.position)

    @cached_property
    def _now(self) -> float:
        return self._prospects.as_it_stands()


def is_familiar(position: Position) -> bool:
    """Whether the expert's judgement covers this position. `Hard` plays the others for it."""
    setup = position.setup
    last_round = min(setup.round_limit - LAST_ROUNDS, LONGEST_GAME) if setup.round_limit else LONGEST_GAME
    is_a_race = bool(position.friends and position.enemies and position.field.town)
    return is_a_race and position.state.round <= last_round and len(setup.force[position.side]) <= LARGEST_FORCE


def _may_follow(plan: Plan, leg: Leg) -> bool:
    return leg.steps <= plan.steps and all(leg.unit is not made.unit and leg.box != made.box for made in plan.moves)
