"""F1, F3 and F18: who starts, the turn wheel, and passing the turn."""

from msgspec.structs import replace

from games.rules.basics import SIDES, Side, other
from games.rules.dice import Dice, Roll
from games.rules.paperfield import firing, victory
from games.rules.paperfield.position import Position, count, refuse
from games.rules.paperfield.setup import Setup
from games.rules.paperfield.state import WHEEL, FieldState, Score
from games.rules.paperfield.tables import CONSTRUCTION_DICE, DieName, number_on
from games.rules.protocol import Event, Step


def start(setup: Setup, dice: Dice) -> Step[FieldState]:
    events: list[Event] = []
    first = setup.first
    while first is None:
        first, event = _roll_for_first(setup, dice)
        events.append(event)
    state = FieldState(
        turn=first,
        first=first,
        phase="deploy" if setup.deploys else "start",
        at=setup.at,
        structures=setup.structures,
        scores=(Score(),) * len(setup.units),
    )
    return Step(state, [*events, _announce(state)])


def _roll_for_first(setup: Setup, dice: Dice) -> tuple[Side | None, Event]:
    blue, red = rolls = [Roll(side, "damage", dice.roll(setup.tables.die("damage"), side)) for side in SIDES]
    first = None if blue.face == red.face else max(rolls, key=lambda roll: number_on(roll.face)).side
    shown = ["the gear (0)" if roll.face == "gear" else roll.face for roll in rolls]
    verdict = f"{first.title()} starts" if first else "a tie, so they roll again"
    text = f"Blue rolls {shown[0]} and Red rolls {shown[1]}: {verdict}."
    return first, {"type": "first", "side": first, "text": text, "rolls": rolls}


def _announce(state: FieldState) -> Event:
    side = state.turn.title()
    text = f"{side} deploys." if state.phase == "deploy" else f"Round {state.round}: {side}'s turn."
    return {"type": "turn", "side": state.turn, "text": text, "round": state.round}


def has_passed(state: FieldState, die: DieName) -> bool:
    """Whether the wheel has turned as far as this die."""
    return state.phase in WHEEL[WHEEL.index(die) :]


def wheel_fault(state: FieldState, die: DieName) -> str | None:
    if die not in WHEEL:
        return "The damage die is rolled for you with each shot."
    if die in state.rolled:
        return f"You have already rolled for {die} this turn."
    if has_passed(state, die):
        return f"You gave up {die} this turn when you rolled for {state.phase}."
    return None


def roll_fault(position: Position, die: DieName) -> str | None:
    if fault := wheel_fault(position.state, die):
        return fault
    if die == "firing" and not any(firing.lines_of_fire(position)):
        return "None of your units has a target in reach and in sight."
    return None


def roll(position: Position, name: DieName, dice: Dice) -> Step[FieldState]:
    refuse(roll_fault(position, name))
    return throw(position, name, dice)


def throw(position: Position, name: DieName, dice: Dice) -> Step[FieldState]:
    """Roll a die of the wheel that is known to be allowed."""
    side, die = position.side, position.setup.tables.die(name)
    faces = tuple(dice.roll(die, side) for _ in range(CONSTRUCTION_DICE if name == "construction" else 1))
    state = replace(position.state, rolled=position.state.rolled | {name: faces}, may_build=False)
    if name == "construction":
        state = replace(state, phase=name, may_build=set(faces) == {"build"})
        result = f"{faces.count('build')} of {len(faces)} build faces, so "
        result += "one thing may be built" if state.may_build else "nothing is built"
    elif name == "movement":
        state = replace(state, phase=name, steps=number_on(faces[0]))
        result = count(state.steps, "step") if state.steps else "the tool, so nothing moves"
    else:
        state = replace(state, phase="firing", shots=number_on(faces[0]))
        result = count(state.shots, "shot")
    event = {
        "type": "roll",
        "side": side,
        "text": f"{side.title()} rolls for {name}: {result}.",
        "die": name,
        "rolls": [Roll(side, name, face) for face in faces],
    }
    return Step(state, [event])


def end(position: Position) -> Step[FieldState]:
    refuse(firing.duty_fault(position))
    state = replace(position.state, rolled={}, may_build=False, steps=0, shots=0, jammed=())
    following = other(state.turn)
    closes_round = following == state.first
    if state.phase == "deploy":
        state = replace(state, turn=following, phase="start" if closes_round else "deploy")
        return Step(state, [_announce(state)])
    if closes_round and state.round == position.setup.round_limit:
        return victory.finish(state, [], victory.at_the_round_limit(position))

    # Only the side that did not just play can have wrecks, so they all go now.
    wrecks = list(position.wrecks.values())
    at = tuple(None if number in state.wrecked else box for number, box in enumerate(state.at))
    state = replace(state, turn=following, phase="start", round=state.round + closes_round, at=at, wrecked=())
    events = [_announce(state)]
    if wrecks:
        names = " and ".join(unit.name for unit in wrecks)
        text = f"{following.title()}'s wrecked {names} {'goes' if len(wrecks) == 1 else 'go'} to the deposit."
        events.append({"type": "deposit", "side": following, "text": text, "pieces": [unit.id for unit in wrecks]})
    return Step(state, events)
