"""Who is winning in Paperfield. It adds what is left of the turn to the expert's judgement of the field."""

from collections.abc import Hashable
from math import tanh
from pathlib import Path

from msgspec.structs import replace

from games.rules.basics import Side
from games.rules.chances import BLUES_SHARE, HEAD_START, Attempt, Evidence, Forecaster
from games.rules.paperfield import building, firing, victory
from games.rules.paperfield.computer.prospects import Prospects
from games.rules.paperfield.computer.race import Race, kill_chance
from games.rules.paperfield.game import Paperfield
from games.rules.paperfield.position import Position
from games.rules.paperfield.setup import Setup
from games.rules.paperfield.state import FieldAction, FieldState, RollDie, Shoot
from games.rules.paperfield.tables import CONSTRUCTION_DICE, number_on
from games.rules.protocol import Event

# In log-odds. The expert's sum has no bounds, and a huge force or field would run far past what was fitted.
SUREST = 6.0


class FieldForecaster(Forecaster):
    weights_file = Path(__file__).with_suffix(".json")

    def evidence(self, game: Paperfield, state: FieldState) -> Evidence:
        position = Position(game.setup, state)
        moving = state.phase in ("movement", "firing")
        now = _judge(game.setup, state, position.side)
        signs = {
            HEAD_START: 1,
            "if_the_turn_ended": now,
            "if_the_turn_began": -_judge(game.setup, state, position.enemy),
            "shots": _worth_of_shots(position, now),
            **_at_the_limit(position),
            **(_with_steps(position) if moving else _before_moving(position)),
        }
        towards_blue = 1 if position.side == "blue" else -1
        return Evidence("moving" if moving else "starting", {name: towards_blue * sign for name, sign in signs.items()})

    def read_roll(self, event: Event) -> tuple[Hashable, Hashable]:
        return event["type"], tuple(sorted(str(roll.face) for roll in event["rolls"]))

    def attempt(self, game: Paperfield, state: FieldState, action: FieldAction) -> Attempt:
        position, side = Position(game.setup, state), action.side.title()
        if isinstance(action, RollDie):
            return Attempt(f"{side} rolls for {action.die}.")
        if isinstance(action, Shoot):
            unit = position.own_unit(action.piece)
            text = f"{unit.full_name} fires at {position.name_of(action.to)}."
            return Attempt(text, (position.box_of(unit), action.to))
        return Attempt(f"{side} is ready." if state.phase == "deploy" else f"{side} ends the turn.")


def _judge(setup: Setup, state: FieldState, side: Side) -> float:
    """The side's log-odds, were it the other's turn."""
    position = Position(setup, state, side)
    if not (position.friends and position.enemies):
        return SUREST * (bool(position.friends) - bool(position.enemies))
    return SUREST * tanh(Prospects(position).as_it_stands() / SUREST)


def _before_moving(position: Position) -> dict[str, float]:
    state, die = position.state, position.setup.tables.die("construction")
    to_come = (die.faces.count("build") / len(die.faces)) ** CONSTRUCTION_DICE
    builds = state.may_build if state.phase == "construction" else to_come
    faces = position.setup.tables.die("movement").faces
    needed = _steps_to_conquer(position)
    return {
        "build": builds,
        "rebuild": builds * any(building.sites(position, "unit")),
        "conquest": sum(number_on(face) >= needed for face in faces) / len(faces),
    }


def _with_steps(position: Position) -> dict[str, float]:
    steps, needed = position.state.steps, _steps_to_conquer(position)
    return {
        "steps": min(steps, needed) / 6,
        "conquest": steps >= needed,
        "conquest_next_turn": min(steps, needed) / max(needed, 4),
    }


def _steps_to_conquer(position: Position) -> float:
    """Roughly: each unit walks to its nearest free box of the town, though two may want the same one."""
    race, town = Race(position, position.side), position.field.town
    if len(position.friends) < race.needed:
        return float("inf")
    short = race.needed - position.in_town(position.side)
    free = [box for box in town if box not in position.filled]
    if len(free) < short:
        return float("inf")
    walks = position.field.walk(free, position.obstacles)
    return sum(sorted(walks.get(box, float("inf")) for box in position.friends if box not in town)[: max(short, 0)])


def _worth_of_shots(position: Position, now: float) -> float:
    """What the shots in hand, or still to be rolled, can be expected to add by firing at the best target in sight."""
    state, setup = position.state, position.setup
    counts = [state.shots] if state.phase == "firing" else list(map(number_on, setup.tables.die("firing").faces))
    if not any(counts):
        return 0
    best = 0.0
    for box in {box for _, box in firing.lines_of_fire(position) if box in position.enemies}:
        miss = 1 - kill_chance(position, sum(firing.strength_of(position, box)))
        wrecked = replace(state, wrecked=(*state.wrecked, position.enemies[box].number))
        gain = _judge(setup, wrecked, position.side) - now
        best = max(best, gain * sum(1 - miss**count for count in counts) / len(counts))
    return best


def _at_the_limit(position: Position) -> dict[str, float]:
    limit = position.setup.round_limit
    if not limit:
        return {}
    lead = 2 * BLUES_SHARE[victory.at_the_round_limit(position).winner] - 1
    return {"lead_near_limit": (lead if position.side == "blue" else -lead) / (1 + limit - position.state.round)}
