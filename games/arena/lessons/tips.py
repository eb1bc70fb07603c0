"""What to tell a learner in each sort of position. They play Blue, in Capture the Flag."""

from games.rules.arena.computer.aiming import best_shot
from games.rules.arena.game import Arena
from games.rules.arena.objectives import carrier
from games.rules.arena.setup import Fighter
from games.rules.arena.state import ArenaState, End, Give, Move, Shoot
from games.rules.arena.terrain import walking_steps
from games.rules.basics import Side, Square
from games.rules.geometry import distance, in_sight, is_around
from games.rules.lessons import Tip

END = End("blue")


def deploy(game: Arena, state: ArenaState) -> Tip | None:
    if state.phase != "deploy":
        return None
    return Tip("A game begins with your counters around their respawn point. Confirm them as they stand.", END)


def shoot(game: Arena, state: ArenaState) -> Tip | None:
    if state.phase != "shoot":
        return None
    shot = best_shot(game.setup, state)
    if not isinstance(shot, Shoot):
        return Tip("There is nothing worth a shot. End your shooting.", END)
    at = _square(state, game.setup.by_id[shot.target])
    if len({action.piece for action in game.legal_actions(state) if isinstance(action, Shoot)}) > 1:
        return Tip("Each hit takes off some HP. Press Fire all, and every gun shoots at its best target.", shot)
    return Tip("Shoot! You hit if your die plus Accuracy beats their die plus Speed.", shot, at)


def run_the_flag(game: Arena, state: ArenaState) -> Tip:
    bases, runner = game.setup.terrain.base, carrier(game.setup, state, "blue")
    if _is_home(game, state, "blue"):
        return Tip("Home! Now end your movement. You win if your carrier is still alive when the round ends.", END)
    if runner:
        if move := _towards(game, state, runner, bases["blue"]):
            return Tip(f"{runner.name} has the flag. Run for your own flag square.", move, move.to)
    elif standing := _standing(game, state, "blue"):
        runner = min(standing, key=lambda fighter: _steps(game, _square(state, fighter), bases["red"]))
        if move := _towards(game, state, runner, bases["red"]):
            where = "onto" if move.to == bases["red"] else "towards"
            return Tip(f"Move {runner.name} {where} Red’s flag. Steps never go diagonally.", move, move.to)
    return Tip("End your movement. Every counter gets fresh steps in the next round.", END)


USUAL = (deploy, shoot, run_the_flag)


def long_way_round(game: Arena, state: ArenaState) -> Tip | None:
    """For a lone counter that had just enough steps to fetch the flag in the first round."""
    piece, bases = state.pieces[0], game.setup.terrain.base
    if state.round > 1 or not piece.at:
        return None
    needed = _steps(game, piece.at, bases["blue"])
    if not piece.carrying:
        needed = _steps(game, piece.at, bases["red"]) + _steps(game, bases["red"], bases["blue"])
    if needed <= piece.steps:
        return None
    text = "That was the long way, but no harm is done. Undo it, or end your movement for fresh steps."
    return Tip(text, END, setback=True)


def clear_the_way(game: Arena, state: ArenaState) -> Tip | None:
    """For one gunner, and one guard who has not yet been killed."""
    gunner, guard = game.setup.team["blue"][0], game.setup.team["red"][0]
    if state.phase != "move" or state.scores["blue"].kills or not state.pieces[gunner.number].at:
        return None
    target = _square(state, guard)
    if _can_hit(game, gunner, _square(state, gunner), target):
        if state.pieces[gunner.number].steps == gunner.speed:
            return Tip("The Zombie still stands. End your movement, and shoot again.", END, setback=True)
        return Tip("In range and in sight. End your movement: the shooting comes after both sides have moved.", END)
    if move := _to_a_shot(game, state, gunner, target):
        return Tip(f"Walls block shots. Move {gunner.name} to where the Zombie is in sight.", move, move.to)
    return Tip("A wall is still in the way. Undo that, or end your movement and try next round.", END, setback=True)


def stand_and_fight(game: Arena, state: ArenaState) -> Tip | None:
    ours, theirs = state.pieces
    if state.phase != "move" or not (ours.at and theirs.at and is_around(ours.at, theirs.at)):
        return None
    if ours.stopped:
        return Tip("Stepping beside an enemy stops you. End your movement, and the fight is rolled for you.", END)
    if state.scores["blue"].kills:
        return None
    text = "The dice spared it. Walking away would cost a die of HP, so end your movement and fight again."
    return Tip(text, END, setback=True)


def too_late(game: Arena, state: ArenaState) -> Tip | None:
    if not (_is_home(game, state, "blue") and _is_home(game, state, "red")):
        return None
    return Tip("Red got home too, so neither side wins. Try again, and be home a round sooner.", None, setback=True)


def relay(game: Arena, state: ArenaState) -> Tip | None:
    """For a slow carrier and a fast ally."""
    slow, fast = game.setup.team["blue"]
    home, runner = game.setup.terrain.base["blue"], carrier(game.setup, state, "blue")
    if state.phase != "move" or not runner or not all(state.pieces[each.number].at for each in (slow, fast)):
        return None
    waiting = _square(state, fast)
    if _steps(game, waiting, home) <= state.pieces[fast.number].steps:
        if runner is fast:
            return None
        if (give := Give("blue", slow.id, fast.id)) in game.legal_actions(state):
            return Tip(f"Now give the flag to {fast.name}. It costs no step.", give, waiting)
        if beside := [move for move in _moves(game, state, slow) if is_around(move.to, waiting)]:
            return Tip(f"{slow.name} is too slow to get home. Move him beside {fast.name}.", beside[0], beside[0].to)
    return Tip("The flag may not get home in time from here. Try again, and pass it on at once.", None, setback=True)


def break_the_standoff(game: Arena, state: ArenaState) -> Tip | None:
    thief = carrier(game.setup, state, "red")
    if state.phase != "move" or not thief or not carrier(game.setup, state, "blue"):
        return None
    if not _is_home(game, state, "blue"):
        tip = run_the_flag(game, state)
        return tip._replace(text="Your carrier has left home, so Red would win. Undo that, or go back.", setback=True)
    target = _square(state, thief)
    for gunner in _standing(game, state, "blue"):
        lacks_a_shot = gunner.guns and not _can_hit(game, gunner, _square(state, gunner), target)
        if lacks_a_shot and (move := _to_a_shot(game, state, gunner, target)):
            text = f"The {gunner.guns[0].name} reaches {gunner.reach} squares. Find {gunner.name} a shot."
            return Tip(text, move, move.to)
    if state.pieces[thief.number].hp < thief.hp:
        return Tip("Wounds do not heal. End your movement, and finish the job.", END)
    return Tip("Every gun has a shot, so end your movement. Red moves second, and so shoots first.", END)


def _standing(game: Arena, state: ArenaState, side: Side) -> list[Fighter]:
    return [fighter for fighter in game.setup.team[side] if state.pieces[fighter.number].at]


def _square(state: ArenaState, fighter: Fighter) -> Square:
    at = state.pieces[fighter.number].at
    assert at
    return at


def _is_home(game: Arena, state: ArenaState, side: Side) -> bool:
    runner = carrier(game.setup, state, side)
    return runner is not None and _square(state, runner) == game.setup.terrain.base[side]


def _steps(game: Arena, start: Square, end: Square) -> int:
    return walking_steps(game.setup.terrain, start)[end]


def _moves(game: Arena, state: ArenaState, fighter: Fighter) -> list[Move]:
    return [action for action in game.legal_actions(state) if isinstance(action, Move) and action.piece == fighter.id]


def _towards(game: Arena, state: ArenaState, fighter: Fighter, goal: Square) -> Move | None:
    away = walking_steps(game.setup.terrain, goal)
    nearer = [move for move in _moves(game, state, fighter) if away[move.to] < away[_square(state, fighter)]]
    return min(nearer, key=lambda move: away[move.to], default=None)


def _can_hit(game: Arena, gunner: Fighter, origin: Square, target: Square) -> bool:
    return distance(origin, target) <= gunner.reach and in_sight(origin, target, game.setup.terrain.walls)


def _to_a_shot(game: Arena, state: ArenaState, gunner: Fighter, target: Square) -> Move | None:
    """The shortest move to an empty square that has a shot, and starts no fight."""
    taken = {piece.at for piece in state.pieces}
    moves = [move for move in _moves(game, state, gunner) if move.to not in taken and not is_around(move.to, target)]
    aimed = [move for move in moves if _can_hit(game, gunner, move.to, target)]
    return min(aimed, key=lambda move: distance(move.to, _square(state, gunner)), default=None)
