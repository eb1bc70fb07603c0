"""Paths, exact odds and reasons for the side to act."""

from games.rules.arena.movement import Field, why_stuck
from games.rules.arena.objectives import errands
from games.rules.arena.odds import at_least, hit_chance, splash_chance, splash_damage, wound_chance
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shapes import Advice, CombatAdvice, MoveAdvice, PieceAdvice, ShotAdvice, SplashAdvice, Threat
from games.rules.arena.shooting import shots_of, splashed, why_silent
from games.rules.arena.state import ArenaState
from games.rules.arena.terrain import field_of_fire
from games.rules.arena.views import off_board
from games.rules.basics import Square, other
from games.rules.gear import Weapon


def advise(setup: Setup, state: ArenaState) -> Advice:
    if state.outcome:
        return {"side": None, "phase": state.phase, "pieces": {}, "threatened": []}
    field = Field(setup, state, state.turn)
    pieces = {fighter.id: _piece_advice(field, fighter) for fighter in setup.team[state.turn]}
    return {"side": state.turn, "phase": state.phase, "pieces": pieces, "threatened": _threats(setup, state)}


def chance_to_wound(attacker: Fighter, defender: Fighter) -> float:
    """The chance that one fight ends with `attacker` drawing blood."""
    return float(wound_chance(attacker.combat - defender.combat, attacker.attack - defender.defence))


def shot_advice(setup: Setup, state: ArenaState, shooter: Fighter, target: Fighter, gun: Weapon) -> ShotAdvice:
    hit = float(hit_chance(shooter.accuracy, gun, target.speed))
    lethal = gun.strength >= state.pieces[target.number].hp
    splash: list[SplashAdvice] = []
    still_rolling = 0.0 if lethal and _death_ends_game(setup, state, target) else hit
    for victim in splashed(setup, state.pieces, gun, target):
        caught, damage = still_rolling * splash_chance(gun), splash_damage(gun)
        kill = caught if damage >= state.pieces[victim.number].hp else 0.0
        splash.append({"piece": victim.id, "hit": caught, "damage": damage, "kill": kill})
        still_rolling -= kill * _death_ends_game(setup, state, victim)
    return {
        "target": target.id,
        "gun": gun.slug,
        "hit": hit,
        "damage": gun.strength,
        "kill": hit * lethal,
        "splash": splash,
    }


def _death_ends_game(setup: Setup, state: ArenaState, fighter: Fighter) -> bool:
    piece, enemy = state.pieces[fighter.number], other(fighter.side)
    in_their_base = piece.carrying == "orb" and piece.at == setup.terrain.base[enemy]
    return in_their_base and state.scores[enemy].banked == len(setup.orbs) - 1


def _piece_advice(field: Field, fighter: Fighter) -> PieceAdvice:
    setup, state, piece = field.setup, field.state, field.state.pieces[fighter.number]
    moving = state.phase == "move"
    moves = _moves(field, fighter, piece.at) if moving and piece.at else []
    shots = [shot_advice(setup, state, fighter, *shot) for shot in shots_of(setup, state.pieces, fighter)]
    engaged = [enemy.id for enemy in field.enemies_around(piece.at)] if piece.at else []
    met = dict.fromkeys(engaged + [enemy for move in moves for enemy in move["combats"]])
    reason = None
    if not piece.at:
        reason = off_board(fighter)
    elif moving and not moves:
        reason = why_stuck(fighter, piece) or f"{fighter.label} is hemmed in."
    elif state.phase == "shoot" and not shots:
        reason = why_silent(fighter, piece) or f"{fighter.label} has no enemy in range and in sight."
    return {
        "moves": moves,
        "break_off": {"least": 1, "most": 6, "kill": float(at_least(piece.hp))} if engaged and moves else None,
        "engaged": engaged,
        "combats": {enemy: _combat(state, fighter, setup.by_id[enemy]) for enemy in met},
        "shots": shots,
        "reason": reason,
    }


def _moves(field: Field, fighter: Fighter, start: Square) -> list[MoveAdvice]:
    piece = field.state.pieces[fighter.number]
    rings = field.rings(piece, piece.steps)
    found = errands(field.setup, field.state, fighter.side, piece.carrying)
    return [
        {
            "to": to,
            "path": path,
            "steps": len(path) - 1,
            "breaks_off": field.breaks_off(start, to, len(path) - 1),
            "combats": [enemy.id for enemy in field.enemies_around(to)],
            "errand": found.get(to),
        }
        for to in field.terrain.squares(field.destinations(piece, rings))
        for path in [field.path(piece, rings, to)]
    ]


def _combat(state: ArenaState, fighter: Fighter, enemy: Fighter) -> CombatAdvice:
    hit, hurt = chance_to_wound(fighter, enemy), chance_to_wound(enemy, fighter)
    return {
        "hit": hit,
        "damage": fighter.attack,
        "kill": hit * (fighter.attack >= state.pieces[enemy.number].hp),
        "hurt": hurt,
        "harm": enemy.attack,
        "die": hurt * (enemy.attack >= state.pieces[fighter.number].hp),
    }


def _threats(setup: Setup, state: ArenaState) -> list[Threat]:
    terrain = setup.terrain
    shooters: dict[Square, list[str]] = {}
    for enemy in setup.team[other(state.turn)]:
        if at := state.pieces[enemy.number].at:
            for square in terrain.squares(field_of_fire(terrain, at, enemy.reach) & ~terrain.bit(at)):
                shooters.setdefault(square, []).append(enemy.id)
    return [{"at": square, "by": ids} for square, ids in shooters.items()]
