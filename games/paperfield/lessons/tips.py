"""What to tell a learner in each sort of position. They play Blue."""

from games.rules.basics import Square
from games.rules.geometry import distance
from games.rules.lessons import Tip
from games.rules.paperfield import building, firing, movement, turns
from games.rules.paperfield.game import Paperfield
from games.rules.paperfield.position import Position, count
from games.rules.paperfield.state import Build, End, FieldState, Move, RollDie

END = End("blue")


def roll(game: Paperfield, state: FieldState) -> Tip | None:
    """Deployment, and the two dice that begin every turn."""
    if state.phase == "deploy":
        return Tip("Your units start in your base land, lined up nearest the town. Confirm them as they stand.", END)
    if state.phase == "start":
        return Tip("A turn begins with the yellow dice. Roll to build.", RollDie("blue", "construction"))
    if state.phase != "construction":
        return None
    if state.may_build:
        text = "Three hammers would let you build. You need nothing now, so go on to the green die."
    elif set(state.rolled["construction"]) == {"build"}:
        text = "Built, and ready to use at once. Now roll to move."
    else:
        text = "Building takes three hammers, so there is none this turn. Now roll to move."
    return Tip(text, RollDie("blue", "movement"))


def march(game: Paperfield, state: FieldState) -> Tip:
    position = Position(game.setup, state)
    away = _steps_to_town(position)
    outside = sorted((box for box in position.friends if away.get(box)), key=lambda box: away[box])
    for origin in outside:
        unit = position.friends[origin]
        nearer = [move for move in movement.moves(position) if move.piece == unit.id and away[move.to] < away[origin]]
        if nearer:
            move = min(nearer, key=lambda move: (away[move.to], distance(origin, move.to)))
            where = "towards the town" if away[move.to] else "just inside the town"
            return Tip(f"You have {count(state.steps, 'step')} to share out. Move {unit.name} {where}.", move, move.to)
    if state.rolled.get("movement") == ("tool",):
        return Tip("Bad luck: the tool is a breakdown, and gives no steps. End your turn.", END, setback=True)
    return Tip("That is as far as this roll goes. End your turn, and roll again in the next.", END)


def wasted_steps(game: Paperfield, state: FieldState) -> Tip | None:
    """For a first turn whose roll was just enough to win."""
    position = Position(game.setup, state)
    away = _steps_to_town(position)
    needed = sum(sorted(away[box] for box in position.friends)[: game.setup.needed["blue"]])
    if state.round > 1 or needed <= state.steps:
        return None
    return Tip("That leaves too few steps, but no harm is done. Undo it, or end your turn.", END, setback=True)


def shoot(game: Paperfield, state: FieldState) -> Tip | None:
    position = Position(game.setup, state)
    shots = [shot for shot in firing.shots(position) if not firing.is_bridge(position, shot.to)]
    if not shots:
        return None
    shot = max(shots, key=lambda shot: shot.to in position.enemies)
    own, cover = firing.strength_of(position, shot.to)
    if "damage" in state.rolled:
        miss = "The gear jammed that gun" if state.jammed else "That roll was too low"
        return Tip(f"{miss}, but you have another shot. Fire again.", shot, shot.to)
    why = f"its strength of {own}, plus {cover} for cover" if cover else "its strength"
    return Tip(f"Shots must be fired. The red die needs {own + cover} or more: {why}.", shot, shot.to)


def hunt(game: Paperfield, state: FieldState) -> Tip:
    position = Position(game.setup, state)
    if "firing" in state.rolled:
        what = "The grey die gave no shots" if state.rolled["firing"] == (0,) else "The shooting missed"
        return Tip(f"{what}, which is only bad luck. End your turn, or try again.", END, setback=True)
    if not turns.roll_fault(position, "firing"):
        return Tip("Red is in reach and in sight. Roll to fire, for your number of shots.", RollDie("blue", "firing"))
    if move := _to_a_shot(position):
        name = game.setup.by_id[move.piece].name
        return Tip(f"Buildings block shots. Move {name} to where Red is in reach and in sight.", move, move.to)
    return Tip("There is no shot to be had this turn. End it, or try again.", END, setback=True)


def rebuild(game: Paperfield, state: FieldState) -> Tip | None:
    position = Position(game.setup, state)
    if len(position.friends) >= game.setup.needed["blue"]:
        return None
    away = _steps_to_town(position)
    if builds := [build for build in building.builds(position) if build.what == "unit"]:
        build = min(builds, key=lambda build: away[build.to])
        return Tip("Three hammers! Rebuild a unit in your base land, as near the town as you can.", build, build.to)
    return _missed_the_build("One unit is not enough to take the town")


def bridge(game: Paperfield, state: FieldState) -> Tip | None:
    position = Position(game.setup, state)
    if any(structure.kind == "bridge" for structure in state.structures):
        return None
    if sites := list(building.sites(position, "bridge")) if state.may_build else []:
        site = min(sites, key=lambda site: min(distance(site, box) for box in position.friends))
        return Tip("Three hammers! Build a bridge in front of your tank.", Build("blue", "bridge", site), site)
    return _missed_the_build("Nothing crosses a river without a bridge")


def _missed_the_build(why: str) -> Tip:
    return Tip(f"{why}, and three hammers are rare. Try again, and build first.", None, setback=True)


def _steps_to_town(position: Position) -> dict[Square, int]:
    """From each box that has a way there."""
    return position.field.walk(position.field.town - position.obstacles, position.obstacles)


def _to_a_shot(position: Position) -> Move | None:
    """The shortest move that brings an enemy unit under fire."""
    units = position.setup.by_id
    aimed = [
        move
        for move in movement.moves(position)
        if any(not firing.aim_fault(position, units[move.piece], move.to, box) for box in position.enemies)
    ]
    return min(aimed, key=lambda move: distance(move.to, position.box_of(units[move.piece])), default=None)
