"""Paths, exact odds and reasons for the side to act."""

from games.rules.arena.movement import Field, why_stuck
from games.rules.arena.odds import at_least, hit_chance, splash_chance, splash_damage, wound_chance
from games.rules.arena.outlook import encoded_moves, encoded_threats, gunners, legs_of, moves, threats
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shapes import Advice, CombatAdvice, PieceAdvice, ShotAdvice, SplashAdvice
from games.rules.arena.shooting import shots_of, splashed, why_silent
from games.rules.arena.state import ArenaState
from games.rules.arena.views import off_board
from games.rules.basics import other
from games.rules.gear import Weapon


def advise(setup: Setup, state: ArenaState, encoded: bool = False) -> Advice:
    """With `encoded`, the long lists come as JSON that is kept from one step to the next."""
    if state.outcome:
        return {"side": None, "phase": state.phase, "pieces": {}, "threatened": []}
    field = Field(setup, state, state.turn)
    pieces = {fighter.id: _piece_advice(field, fighter, encoded) for fighter in setup.team[state.turn]}
    threatened = (encoded_threats if encoded else threats)(setup.terrain, gunners(setup, state))
    return {"side": state.turn, "phase": state.phase, "pieces": pieces, "threatened": threatened}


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
    return setup.wins_at_once and in_their_base and state.scores[enemy].banked == len(setup.orbs) - 1


def _piece_advice(field: Field, fighter: Fighter, encoded: bool) -> PieceAdvice:
    setup, state, piece = field.setup, field.state, field.state.pieces[fighter.number]
    moving = state.phase == "move"
    legs = legs_of(field, piece) if moving and piece.at else None
    listed, met = (encoded_moves if encoded else moves)(legs) if legs else ([], ())
    shots = [shot_advice(setup, state, fighter, *shot) for shot in shots_of(setup, state.pieces, fighter)]
    engaged = [enemy.id for enemy in field.enemies_around(piece.at)] if piece.at else []
    reason = None
    if not piece.at:
        reason = off_board(state, fighter)
    elif moving and not legs:
        reason = why_stuck(fighter, piece) or f"{fighter.label} is hemmed in."
    elif state.phase == "shoot" and not shots:
        reason = why_silent(fighter, piece) or f"{fighter.label} has no enemy in range and in sight."
    return {
        "moves": listed,
        "break_off": {"least": 1, "most": 6, "kill": float(at_least(piece.hp))} if engaged and legs else None,
        "engaged": engaged,
        "combats": {enemy: _combat(state, fighter, setup.by_id[enemy]) for enemy in (*engaged, *met)},
        "shots": shots,
        "reason": reason,
    }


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
