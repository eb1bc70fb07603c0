"""What a board is told. A square is [x, y] as a value, and "x,y" as a key."""

from games.rules.basics import SIDES, Json, Square
from games.rules.paperfield import building, firing, turns
from games.rules.paperfield.boards import home_edges
from games.rules.paperfield.field import LAND_SIZE
from games.rules.paperfield.position import Position, count
from games.rules.paperfield.setup import Setup
from games.rules.paperfield.state import WHEEL
from games.rules.paperfield.tables import DieName


def key(box: Square) -> str:
    return f"{box[0]},{box[1]}"


def scenery(setup: Setup) -> Json:
    """
    width, height  in boxes; a land is `land_size` boxes each way
    lands          rows of land names
    rows           rows of boxes as at the start: . open, H house, C church, B base, ~ river, = bridge.
                   Bases and bridges come and go, so draw those from the view's `structures`.
    home           {side: top, bottom, left or right}: the edge where its bases start
    pieces         {id: {side, kind, name, nickname, reach, strength}}
    units, structures  [{slug, name, reach, strength}], and `retired` for a unit
    dice           {construction, movement, firing, damage: six faces}
    round_limit    a number, or null
    """
    field = setup.field
    return {
        "width": len(field.rows[0]),
        "height": len(field.rows),
        "land_size": LAND_SIZE,
        "lands": [list(row) for row in field.grid],
        "rows": list(field.rows),
        "home": home_edges(field) or {"blue": "bottom", "red": "top"},
        "pieces": {
            unit.id: {
                "side": unit.side,
                "kind": unit.kind.slug,
                "name": unit.name,
                "nickname": unit.nickname,
                "reach": unit.kind.reach,
                "strength": unit.kind.strength,
            }
            for unit in setup.units
        },
        "round_limit": setup.round_limit,
        **setup.tables.as_json(),
    }


def view(position: Position) -> Json:
    """
    round, turn, winner, steps
    pieces      {id: {at, wrecked}}; `at` is null in the deposit
    structures  {"x,y": tent, base or bridge}
    owners      {"x,y": side} for tents and bases
    first       the side that opens each round
    phase       deploy, start (nothing rolled yet), or the last of construction, movement, firing to be rolled
    wheel       {construction, movement, firing: ready (can be rolled now), rolled, skipped or unavailable}
    rolled      {die: faces} for this turn, the damage die included
    may_build   three build faces are waiting to be used
    shots       shots left; `must_shoot` says that nothing else is allowed
    jammed      ids that cannot fire again this turn
    cover       ids with +1 strength where they stand
    deposit     {side: ids}
    town        {side: {held, needed}}
    status      a short phrase for the phase
    prompt      a sentence on what the side to act can do, or on how the game ended
    """
    setup, state = position.setup, position.state
    wheel = {die: _wheel(position, die) for die in WHEEL}
    must_shoot = not state.outcome and bool(firing.duty_fault(position))
    status, prompt = _words(position, wheel["firing"] == "ready", must_shoot)
    return {
        "round": state.round,
        "turn": None if state.outcome else state.turn,
        "winner": state.outcome.winner if state.outcome else None,
        "steps": state.steps,
        "pieces": {
            unit.id: {"at": box, "wrecked": unit.number in state.wrecked}
            for unit, box in zip(setup.units, state.at, strict=True)
        },
        "structures": {key(structure.at): structure.kind for structure in state.structures},
        "owners": {key(structure.at): structure.owner for structure in state.structures if structure.owner},
        "first": state.first,
        "phase": state.phase,
        "wheel": wheel,
        "rolled": dict(state.rolled),
        "may_build": state.may_build,
        "shots": state.shots,
        "must_shoot": must_shoot,
        "jammed": [setup.units[number].id for number in state.jammed],
        "cover": [unit.id for side in SIDES for box, unit in position.units[side].items() if position.cover(side, box)],
        "deposit": {side: [unit.id for unit in position.deposit(side)] for side in SIDES},
        "town": {side: {"held": position.in_town(side), "needed": setup.needed[side]} for side in SIDES},
        "status": status,
        "prompt": prompt,
    }


def _wheel(position: Position, die: DieName) -> str:
    state = position.state
    if die in state.rolled:
        return "rolled"
    if turns.has_passed(state, die):
        return "skipped"
    return "unavailable" if state.outcome or state.phase == "deploy" or turns.roll_fault(position, die) else "ready"


def _words(position: Position, can_fire: bool, must_shoot: bool) -> tuple[str, str]:
    state = position.state
    if state.outcome:
        return "Game over", state.outcome.text
    if state.phase == "deploy":
        return "Deployment", "Arrange your units in your base lands, or confirm them as they stand."
    if state.phase == "start":
        return "Construction", "Roll the construction dice."
    if state.phase == "construction":
        if any(building.builds(position)):
            return "Construction", "Build one thing, or roll the movement die to pass it up."
        return "Movement", "Roll the movement die."
    if must_shoot:
        return "Firing", f"You have {count(state.shots, 'shot')} to fire: choose a unit and its target."
    choices = [
        *(["shoot at a bridge"] if firing.shots(position) else []),
        *([f"move up to {count(state.steps, 'step')}"] if state.steps else []),
        *(["roll the firing die"] if can_fire else []),
    ]
    if not choices:
        return "End of turn", "Nothing is left to do: end your turn."
    return "Movement" if state.steps else "Firing", f"{', '.join(choices).capitalize()}, or end your turn."
