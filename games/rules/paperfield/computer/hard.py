"""The player that plans a whole turn: a move to find a better shot, the shot, then the safest use of its steps."""

from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from games.rules.basics import Square
from games.rules.paperfield.computer.players import Normal
from games.rules.paperfield.computer.race import WON
from games.rules.paperfield.computer.survey import Stop, Survey
from games.rules.paperfield.state import End, Move, RollDie, Shoot
from games.rules.protocol import Action

# How much the enemy's second best reply counts beside its best.
SECOND_THREAT = 0.3
# How much a shot lined up for the next turn counts.
FORESIGHT = 0.6
# What a unit in the town is worth on the last turn of a game with a round limit.
LAST_TURN = 20.0
PLANS_KEPT = 4
MOVES_IN_A_PLAN = 4
STOPS_TRIED = 40
FIRING_POSTS_TRIED = 4


class Plan(NamedTuple):
    score: float
    steps: int
    stops: dict[int, Stop]
    moves: tuple[Stop, ...] = ()


class Hard(Normal):
    def aim(self, shots: list[Shoot]) -> Shoot:
        return self.best_shot(shots)

    def manoeuvre(self) -> list[Action]:
        position = self.position
        friends = self.shuffled(position.friends.items())
        stops = {unit.number: self._survey.stop(unit, box, 0) for box, unit in friends}
        standing = Plan(self._score(stops), position.state.steps, stops)
        options = [stop for here in stops.values() for stop in self._worth_trying(here, standing.steps)]
        plan = self._best_plan(standing, options)
        if plan.score == WON and plan.moves:
            return self._moves(plan)
        if position.state.phase != "firing":
            if post := self._firing_post(standing, plan, options):
                return [Move(self.side, post.unit.id, post.box)]
            if self.wants_to_fire():
                return [RollDie(self.side, "firing")]
        return [*self._moves(plan), End(self.side)]

    def _moves(self, plan: Plan) -> list[Action]:
        return [Move(self.side, stop.unit.id, stop.box) for stop in plan.moves]

    def _firing_post(self, standing: Plan, plan: Plan, options: list[Stop]) -> Stop | None:
        """A move before firing that gains more in the shot than it loses in steps and safety."""
        in_hand = max((stop.shot for stop in standing.stops.values()), default=0)

        def gain(post: Stop) -> float:
            return self._survey.shots_a_turn * (post.shot - in_hand)

        def promise(post: Stop) -> float:
            return gain(post) + standing.stops[post.unit.number].lag - post.lag - post.steps

        posts = [
            post
            for here in standing.stops.values()
            for post in self._stops_from(here, standing.steps)
            if post.shot > in_hand
        ]
        # The best post for each unit and shot.
        shortlist = {(post.unit.number, post.shot): post for post in sorted(posts, key=promise)}
        best, to_beat = None, plan.score
        for post in sorted(shortlist.values(), key=promise, reverse=True)[:FIRING_POSTS_TRIED]:
            moved = self._then(standing, post)._replace(moves=())
            onward = [stop for stop in options if stop.unit is not post.unit and stop.box != post.box]
            onward += self._worth_trying(post, moved.steps)
            score = self._best_plan(moved, onward).score + gain(post)
            if score > to_beat:
                best, to_beat = post, score
        return best

    def _best_plan(self, start: Plan, options: list[Stop]) -> Plan:
        """A beam search over ways to split the steps."""

        def gain(stop: Stop) -> float:
            here = start.stops[stop.unit.number]
            return (here.lag + here.risk - stop.lag - stop.risk) / stop.steps

        options = sorted(options, key=gain, reverse=True)[:STOPS_TRIED]
        best, beam = start, [start]
        for _ in range(MOVES_IN_A_PLAN):
            plans = [
                self._then(plan, stop)
                for plan in beam
                for stop in options
                if stop.steps <= plan.steps
                and all(stop.unit is not made.unit and stop.box != made.box for made in plan.moves)
            ]
            best = max([best, *plans], key=lambda plan: plan.score)
            if best.score == WON:
                break
            # A step in hand is worth about a step made.
            beam = sorted((plan for plan in plans if plan.steps), key=lambda plan: -plan.score - plan.steps)
            del beam[PLANS_KEPT:]
        return best

    def _then(self, plan: Plan, stop: Stop) -> Plan:
        stops = plan.stops | {stop.unit.number: stop}
        return Plan(self._score(stops), plan.steps - stop.steps, stops, (*plan.moves, stop))

    def _score(self, stops: dict[int, Stop]) -> float:
        if not stops:
            return -WON
        _, boxes, _, lags, risks, shots = zip(*stops.values(), strict=True)
        held = len(self.position.field.town.intersection(boxes))
        if held >= self.ours.needed:
            return WON
        second, worst = sorted((0, *risks))[-2:]
        danger = worst + SECOND_THREAT * second
        return self._holding * held + FORESIGHT * max(shots) - self.ours.cost(lags) - danger

    def _worth_trying(self, here: Stop, steps: int) -> list[Stop]:
        """The stops that get nearer, or nearer and safer, than any that costs fewer steps."""
        stops = list(self._stops_from(here, steps))
        kept: dict[Square, Stop] = {}
        for care in (0.01, 1):
            to_beat = here.lag + care * (here.risk - FORESIGHT * here.shot)
            by_steps: dict[int, Stop] = {}
            for stop in stops:
                if (cost := stop.lag + care * (stop.risk - FORESIGHT * stop.shot)) < to_beat:
                    to_beat, by_steps[stop.steps] = cost, stop
            kept |= {stop.box: stop for stop in by_steps.values()}
        return list(kept.values())

    def _stops_from(self, here: Stop, steps: int) -> Iterator[Stop]:
        position = self.position
        costs = position.field.walk([here.box], position.obstacles, steps)
        for box, cost in sorted(self.shuffled(costs.items()), key=itemgetter(1)):
            if cost and box not in position.filled:
                yield self._survey.stop(here.unit, box, cost)

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self.ours, self.theirs)

    @cached_property
    def _holding(self) -> float:
        """What a unit in the town is worth for the count at the round limit."""
        limit = self.position.setup.round_limit
        return LAST_TURN / (1 + limit - self.position.state.round) ** 2 if limit else 0
