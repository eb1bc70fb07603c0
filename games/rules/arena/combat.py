"""Hand-to-hand fighting between enemies around each other (A7 to A9)."""

from typing import Literal

from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter
from games.rules.gear import Weapon
from games.rules.geometry import is_around


def fight_all(play: Play) -> None:
    terrain = play.setup.terrain
    contact = terrain.surround(terrain.mask([piece.at for piece in play.pieces[play.setup.span["red"]]]))
    for blue in play.setup.team["blue"]:
        if not contact & terrain.mask([play.pieces[blue.number].at]):
            continue
        for red in play.setup.team["red"]:
            ours, theirs = play.pieces[blue.number], play.pieces[red.number]
            if ours.at and theirs.at and is_around(ours.at, theirs.at) and not play.outcome:
                fight(play, *((red, blue) if theirs.moved > ours.moved else (blue, red)))


def comparison(first: int, second: int) -> str:
    return "beats" if first > second else "ties with" if first == second else "loses to"


def fight(play: Play, first: Fighter, second: Fighter) -> None:
    roll, reply = play.dice.d6(first.side), play.dice.d6(second.side)
    lead = roll + first.combat - reply - second.combat
    attacker, defender = (first, second) if lead > 0 else (second, first)
    sums = f"{roll} + Combat {first.combat} {comparison(lead, 0)} {reply} + Combat {second.combat}"
    result = f"{attacker.label} attacks" if lead else "neither attacks"
    text = f"{first.label} fights {second.label}. {sums}: {result}."
    play.tell("combat", text, piece=first.id, target=second.id, attacker=attacker.id if lead else None)
    if lead:
        _attack(play, attacker, defender)


def _attack(play: Play, attacker: Fighter, defender: Fighter) -> None:
    weapon, guard = _draw(play, attacker, "strength"), _draw(play, defender, "defence")
    roll, reply = play.dice.d6(attacker.side), play.dice.d6(defender.side)
    lead = roll + weapon.strength - reply - guard.defence
    damage = weapon.strength if lead > 0 else 0
    sums = f"{roll} + WS {weapon.strength} {comparison(lead, 0)} {reply} + DC {guard.defence}"
    result = f"{damage} damage" if lead > 0 else "no damage"
    text = f"{attacker.label} strikes at {defender.label} with {_named(weapon)}. {sums}: {result}."
    play.tell(
        "attack", text, piece=attacker.id, target=defender.id, weapon=weapon.slug or None, hit=lead > 0, damage=damage
    )
    play.hurt(defender, damage, by=attacker)


def _draw(play: Play, fighter: Fighter, quality: Literal["strength", "defence"]) -> Weapon:
    """The best hand weapon for the job. The one in hand stays there unless another is better."""
    held = fighter.hands[play.pieces[fighter.number].hand]
    best = max((held, *fighter.hands), key=lambda weapon: getattr(weapon, quality))
    if best is not held:
        play.change(fighter, hand=fighter.hands.index(best))
        tell_swap(play, fighter, held, best)
    return best


def tell_swap(play: Play, fighter: Fighter, old: Weapon, new: Weapon) -> None:
    text = f"{fighter.label} swaps {_named(old)} for {_named(new)}."
    play.tell("swap", text, piece=fighter.id, weapon=new.slug or None)


def _named(weapon: Weapon) -> str:
    return f"the {weapon.name}" if weapon.slug else weapon.name
