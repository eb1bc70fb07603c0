"""What shots and blows have in common: damage through armour, repeated rolls, and splash (A12, A33)."""

from collections.abc import Callable, Sequence

from games.rules.arena.aftermath import after_hit
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import Piece
from games.rules.effects.base import Attack
from games.rules.gear import Weapon
from games.rules.geometry import in_sight


def comparison(first: int, second: int) -> str:
    return "beats" if first > second else "ties with" if first == second else "loses to"


def damage_to(victim: Fighter, attack: Attack, full: int) -> tuple[int, str]:
    """What gets through its armour, and that in words."""
    damage = attack.through(victim.armour, full)
    return damage, f"{damage} damage" + (f", as armour stops {full - damage}" if damage < full else "")


def make_attack(play: Play, attacker: Fighter, target: Fighter, weapon: Weapon, roll: Callable[[bool], bool]) -> bool:
    """Says whether anything hit. `roll` plays one shot or blow, and is told whether it is an extra one."""
    hit = False
    for made in range(weapon.attack.tries):
        if play.pieces[target.number].at:
            hit |= roll(made > 0)
    if hit and weapon.effects:
        after_hit(play, attacker, target, weapon)
    return hit


def splashed(
    setup: Setup, pieces: Sequence[Piece], attacker: Fighter, weapon: Weapon, target: Fighter
) -> list[Fighter]:
    """Who rolls, in order, if this attack hits. `pieces` are as they stood before it."""
    blast, centre = weapon.attack.blast, pieces[target.number].at
    if not blast or not centre:
        return []
    spared = (target.number, attacker.number) if weapon.kind == "hand" else (target.number,)
    return [
        fighter
        for fighter, piece in zip(setup.fighters, pieces, strict=True)
        if piece.at and fighter.number not in spared
        if max(abs(piece.at[0] - centre[0]), abs(piece.at[1] - centre[1])) <= blast.radius
        if in_sight(centre, piece.at, setup.terrain.walls)
    ]


def splash(play: Play, attacker: Fighter, weapon: Weapon, victims: Sequence[Fighter]) -> None:
    attack = weapon.attack
    for victim in victims:
        if play.outcome or not attack.blast:
            return
        roll, needed = play.dice.d6(victim.side), attack.blast.roll
        hit = roll >= needed
        damage, words = damage_to(victim, attack, attack.blast_damage) if hit else (0, "no damage")
        text = f"{victim.label} is in the blast. {roll} {'reaches' if hit else 'is under'} {needed}: {words}."
        at = play.pieces[victim.number].at
        play.tell("splash", text, piece=attacker.id, target=victim.id, at=at, hit=hit, damage=damage)
        play.hurt(victim, damage, by=attacker)
