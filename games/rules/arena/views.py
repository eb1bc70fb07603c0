"""The scenery and the position, as every player and spectator sees them."""

from msgspec.structs import asdict

from games.rules.arena.rounds import DOING, TIE_BREAKS
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shapes import FlagView, PieceView, Scenery, View
from games.rules.arena.state import ArenaState, Phase
from games.rules.basics import SIDES, Side, other

SCORE_LABELS = {"took_flag": "Has taken the flag", "ground": "Ground", "banked": "Orbs banked", "kills": "Kills"}
PROMPTS: dict[Phase, str] = {
    "deploy": "Place your counters around your respawn point, or keep them as they stand, then end deployment.",
    "move": "Move any of your counters, in any order, then end your movement.",
    "shoot": "Choose a counter and a target for each shot, or end your shooting.",
}


def off_board(fighter: Fighter) -> str:
    return f"{fighter.label} is off the board until the next round."


def scenery(setup: Setup) -> Scenery:
    terrain = setup.terrain
    return {
        "rows": terrain.rows,
        "width": terrain.width,
        "height": terrain.height,
        "mode": setup.mode,
        "open_flag": setup.open_flag,
        "round_limit": setup.round_limit,
        "orb_count": len(setup.orbs),
        "bases": dict(terrain.base),
        "respawns": dict(terrain.respawn),
        "pieces": {
            fighter.id: {
                "side": fighter.side,
                "name": fighter.name,
                "roster": fighter.roster,
                "index": fighter.index,
                "hp": fighter.hp,
                "speed": fighter.speed,
                "accuracy": fighter.accuracy,
                "combat": fighter.combat,
                "gear": fighter.gear,
            }
            for fighter in setup.fighters
        },
        "weapons": {
            slug: asdict(weapon) | {"special_text": weapon.special_text} for slug, weapon in setup.weapons.items()
        },
        "tie_breaks": [(field, SCORE_LABELS[field]) for field, _ in TIE_BREAKS[setup.mode]],
    }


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
            }
            if piece.carrying == "flag":
                flags[enemy] = {"at": at, "carrier": fighter.id}
    return {
        "round": state.round,
        "turn": None if outcome else state.turn,
        "phase": state.phase,
        "winner": outcome.winner if outcome else None,
        "status": "Game over" if outcome else f"{state.turn.title()} {DOING[state.phase]}",
        "prompt": outcome.text if outcome else PROMPTS[state.phase],
        "pieces": pieces,
        "orbs": state.orbs,
        "banked": {side: score.banked for side, score in state.scores.items()},
        "flags": flags,
        "scores": {
            side: {"took_flag": score.took_flag, "ground": score.ground, "banked": score.banked, "kills": score.kills}
            for side, score in state.scores.items()
        },
    }
