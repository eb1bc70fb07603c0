"""Paths, exact odds and reasons for the side to act."""

from games.rules.arena.aftermath import after_hit
from games.rules.arena.combat import fight_odds
from games.rules.arena.hits import splashed
from games.rules.arena.movement import Field, why_stuck
from games.rules.arena.odds import at_least, shot_odds, splash_chance
from games.rules.arena.outlook import encoded_moves, encoded_threats, gunners, legs_of, moves, threats
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shapes import Advice, CombatAdvice, PieceAdvice, ShotAdvice, SplashAdvice
from games.rules.arena.shooting import shots_of, why_silent
from games.rules.arena.state import ArenaState
from games.rules.arena.views import off_board
from games.rules.basics import other
from games.rules.dice import ScriptedDice
from games.rules.gear import Weapon


def advise(setup: Setup, state: ArenaState, encoded: bool = False) -> Advice:
    """With `encoded`, the long lists come as JSON that is kept from one step to the next."""
    if state.outcome:
        return {"side": None, "phase": state.phase, "pieces": {}, "threatened": []}
    field = Field(setup, state, state.turn)
    pieces = {fighter.id: _piece_advice(field, fighter, encoded) for fighter in setup.team[state.turn]}
    threatened = (encoded_threats if encoded else threats)(setup.terrain, gunners(setup, state))
    return {"side": state.turn, "phase": state.phase, "pieces": pieces, "threatened": threatened}


def shot_advice(setup: Setup, state: ArenaState, shooter: Fighter, target: Fighter, gun: Weapon) -> ShotAdvice:
    odds, hp = shot_odds(gun, shooter.accuracy - target.speed, target.armour), state.pieces[target.number].hp
    lethal = odds.kill(hp)
    splash: list[SplashAdvice] = []
    still_rolling = odds.hit - lethal if lethal and _death_ends_game(setup, state, target) else odds.hit
    for victim in splashed(setup, state.pieces, shooter, gun, target):
        caught, damage = still_rolling * splash_chance(gun), gun.attack.through(victim.armour, gun.attack.blast_damage)
        kill = caught if damage >= state.pieces[victim.number].hp else 0.0
        splash.append({"piece": victim.id, "hit": caught, "damage": damage, "kill": kill})
        still_rolling -= kill * _death_ends_game(setup, state, victim)
    advice: ShotAdvice = {
        "target": target.id,
        "gun": gun.slug,
        "hit": odds.hit,
        "damage": odds.damage,
        "kill": lethal,
        "splash": splash,
    }
    if odds.tries > 1:
        advice["tries"] = odds.tries
    if gun.effects and odds.damage < hp and (events := foreseen_hit(setup, state, shooter, target, gun).events):
        advice["then"] = [event["text"] for event in events]
    return advice


def foreseen_hit(setup: Setup, state: ArenaState, attacker: Fighter, target: Fighter, weapon: Weapon) -> Play:
    """What the weapon's effects would do to a target that outlived a hit. They roll no dice, so it is certain."""
    play = Play(setup, state, ScriptedDice(()))
    after_hit(play, attacker, target, weapon)
    return play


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
    ours, theirs = state.pieces[fighter.number], state.pieces[enemy.number]
    blow, reply = fight_odds(fighter, enemy, ours.hand), fight_odds(enemy, fighter, theirs.hand)
    advice: CombatAdvice = {
        "hit": blow.hit,
        "damage": blow.damage,
        "kill": blow.kill(theirs.hp),
        "hurt": reply.hit,
        "harm": reply.damage,
        "die": reply.kill(ours.hp),
    }
    if blow.weapon.all_effects or reply.weapon.all_effects:
        held = [(fighter, blow.weapon), (enemy, reply.weapon)]
        advice["notes"] = [f"{one.label}’s {each.name}: {each.special_text}." for one, each in held if each.all_effects]
    return advice
