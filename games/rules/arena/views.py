"""The scenery and the position, as every player and spectator sees them."""

from msgspec.structs import asdict

from games.rules.arena.rounds import DOING, first_to_shoot
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shapes import ConditionView, FlagView, PieceView, Scenery, View
from games.rules.arena.state import ArenaState, Phase
from games.rules.arena.victory import tie_breaks
from games.rules.basics import SIDES, Json, Side, other
from games.rules.effects.base import Condition
from games.rules.effects.catalogue import EFFECTS
from games.rules.gear import Weapon

SCORE_LABELS = {
    "took_flag": "Has taken the flag",
    "ground": "Ground",
    "banked": "Orbs banked",
    "points": "Points",
    "kills": "Kills",
}
PROMPTS: dict[Phase, str] = {
    "deploy": "Place your counters around your respawn point, or keep them as they stand, then end deployment.",
    "move": "Move any of your counters, in any order, then end your movement.",
    "shoot": "Choose a counter and a target for each shot, or end your shooting.",
}


def off_board(state: ArenaState, fighter: Fighter) -> str:
    returns = state.pieces[fighter.number].returns
    until = f"round {returns}" if returns > state.round + 1 else "the next round"
    return f"{fighter.label} is off the board until {until}."


def scenery(setup: Setup) -> Scenery:
    terrain = setup.terrain
    return {
        "rows": terrain.rows,
        "width": terrain.width,
        "height": terrain.height,
        "mode": setup.mode,
        "open_flag": setup.open_flag,
        "round_limit": setup.round_limit,
        "half_health": setup.half_health,
        "return_fire": setup.return_fire,
        "hold_it": setup.hold_it,
        "slow_return": setup.slow_return,
        "orb_points": setup.orb_points,
        "orb_centre": setup.orb_centre,
        "initiative": setup.initiative,
        "orb_count": len(setup.orbs),
        "bases": dict(terrain.base),
        "respawns": dict(terrain.respawn),
        "pieces": {
            fighter.id: {
                "side": fighter.side,
                "name": fighter.name,
                "nickname": fighter.nickname,
                "roster": fighter.roster,
                "index": fighter.index,
                "hp": fighter.hp,
                "speed": fighter.speed,
                "accuracy": fighter.accuracy,
                "combat": fighter.combat,
                "armour": fighter.armour,
                "gear": fighter.gear,
            }
            for fighter in setup.fighters
        },
        "weapons": {slug: _weapon(weapon) for slug, weapon in setup.weapons.items()},
        "tie_breaks": [(field, SCORE_LABELS[field]) for field, _ in tie_breaks(setup)],
    }


def _weapon(weapon: Weapon) -> Json:
    attack = weapon.attack
    shown = asdict(weapon) | {"special_text": weapon.special_text}
    return shown | {"nearest": attack.nearest, "tries": attack.tries} if weapon.effects else shown


def _condition(condition: Condition) -> ConditionView:
    effect = EFFECTS[condition.effect]
    return {"effect": effect.key, "name": effect.name, "text": effect.describe_condition(condition)}


def view(setup: Setup, state: ArenaState) -> View:
    terrain, outcome = setup.terrain, state.outcome
    pieces: dict[str, PieceView] = {}
    flags: dict[Side, FlagView] = {}
    for side in SIDES:
        enemy = other(side)
        contact = terrain.surround(terrain.mask([piece.at for piece in state.pieces[setup.span[enemy]]]))
        if setup.mode == "flag":
            flags[enemy] = {"at": terrain.base[enemy], "carrier": None}
        for fighter in setup.team[side]:
            piece = state.pieces[fighter.number]
            at = piece.at
            pieces[fighter.id] = {
                "at": at,
                "hp": piece.hp,
                "carrying": piece.carrying,
                "steps": piece.steps,
                "stopped": piece.stopped,
                "in_combat": at is not None and contact & terrain.bit(at) != 0,
                "shot": piece.shot,
                "hand": fighter.hands[piece.hand].slug or None,
                "gun": fighter.guns[piece.gun].slug if fighter.guns else None,
                "returns": None if at else max(piece.returns, state.round + 1),
            }
            if piece.conditions:
                pieces[fighter.id]["conditions"] = [_condition(each) for each in piece.conditions]
            if piece.carrying == "flag":
                flags[enemy] = {"at": at, "carrier": fighter.id}
    return {
        "round": state.round,
        "turn": None if outcome else state.turn,
        "phase": state.phase,
        "moves_first": state.first,
        "shoots_first": first_to_shoot(setup, state.first),
        "winner": outcome.winner if outcome else None,
        "status": "Game over" if outcome else f"{state.turn.title()} {DOING[state.phase]}",
        "prompt": outcome.text if outcome else PROMPTS[state.phase],
        "pieces": pieces,
        "orbs": state.orbs,
        "banked": {side: score.banked for side, score in state.scores.items()},
        "flags": flags,
        "scores": {
            side: {
                "took_flag": score.took_flag,
                "ground": score.ground,
                "banked": score.banked,
                "points": score.points,
                "kills": score.kills,
            }
            for side, score in state.scores.items()
        },
    }
