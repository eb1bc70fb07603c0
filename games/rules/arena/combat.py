"""Hand-to-hand fighting between enemies around each other (A7 to A9)."""

from games.rules.arena.hits import comparison, damage_to, make_attack, splash, splashed
from games.rules.arena.odds import Odds, blow_odds
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter
from games.rules.arena.state import Piece
from games.rules.gear import Weapon
from games.rules.geometry import is_around

# Who landed a blow, with what, and on whom.
Landed = tuple[Fighter, Weapon, Fighter]


def fight_all(play: Play) -> None:
    """A pair fights if it is together both as combat begins and when its turn comes, since blows can move counters."""
    terrain, began = play.setup.terrain, tuple(play.pieces)
    contact = terrain.surround(terrain.mask([piece.at for piece in began[play.setup.span["red"]]]))
    for blue in play.setup.team["blue"]:
        if not contact & terrain.mask([began[blue.number].at]):
            continue
        for red in play.setup.team["red"]:
            ours, theirs = play.pieces[blue.number], play.pieces[red.number]
            if _together(ours, theirs) and _together(began[blue.number], began[red.number]) and not play.outcome:
                before = tuple(play.pieces)
                if landed := fight(play, *((red, blue) if theirs.moved > ours.moved else (blue, red))):
                    attacker, weapon, defender = landed
                    splash(play, attacker, weapon, splashed(play.setup, before, attacker, weapon, defender))


def _together(one: Piece, another: Piece) -> bool:
    return bool(one.at and another.at and is_around(one.at, another.at))


def fight(play: Play, first: Fighter, second: Fighter) -> Landed | None:
    """Any splash is left to the caller, who knows where the counters stand."""
    roll, reply = play.dice.d6(first.side), play.dice.d6(second.side)
    lead = roll + first.combat - reply - second.combat
    attacker, defender = (first, second) if lead > 0 else (second, first)
    sums = f"{roll} + Combat {first.combat} {comparison(lead, 0)} {reply} + Combat {second.combat}"
    result = f"{attacker.label} attacks" if lead else "neither attacks"
    text = f"{first.label} fights {second.label}. {sums}: {result}."
    play.tell("combat", text, piece=first.id, target=second.id, attacker=attacker.id if lead else None)
    if not lead:
        return None
    weapon = _draw(play, attacker, fight_odds(attacker, defender, play.pieces[attacker.number].hand).weapon)
    held = defender.hands[play.pieces[defender.number].hand]
    guard = _draw(play, defender, max((held, *defender.hands), key=lambda each: each.defence))
    hit = make_attack(
        play, attacker, defender, weapon, lambda again: _strike(play, attacker, weapon, defender, guard, again)
    )
    return (attacker, weapon, defender) if hit else None


def fight_odds(attacker: Fighter, defender: Fighter, held: int = 0) -> Odds:
    """For `attacker`, with the weapon that it would strike with. It keeps the one in hand unless another is better."""
    hands = (attacker.hands[held], *attacker.hands) if held else attacker.hands
    return blow_odds(hands, attacker.combat - defender.combat, defender.defence, defender.armour)


def _strike(play: Play, attacker: Fighter, weapon: Weapon, defender: Fighter, guard: Weapon, again: bool) -> bool:
    attack = weapon.attack
    hit, sums = True, "It hits with no roll"
    if not attack.sure:
        roll, reply = play.dice.d6(attacker.side), play.dice.d6(defender.side)
        lead = roll + weapon.strength + attack.bonus - reply - guard.defence
        bonus = f" + {weapon.name} {attack.bonus}" if attack.bonus else ""
        hit, sums = lead > 0, f"{roll} + WS {weapon.strength}{bonus} {comparison(lead, 0)} {reply} + DC {guard.defence}"
    damage, result = damage_to(defender, attack, attack.damage) if hit else (0, "no damage")
    strikes = "strikes again" if again else f"strikes at {defender.label} with {_named(weapon)}"
    text = f"{attacker.label} {strikes}. {sums}: {result}."
    play.tell("attack", text, piece=attacker.id, target=defender.id, weapon=weapon.slug or None, hit=hit, damage=damage)
    play.hurt(defender, damage, by=attacker)
    return hit


def _draw(play: Play, fighter: Fighter, weapon: Weapon) -> Weapon:
    held = fighter.hands[play.pieces[fighter.number].hand]
    if weapon != held:
        play.change(fighter, hand=fighter.hands.index(weapon))
        tell_swap(play, fighter, held, weapon)
    return weapon


def tell_swap(play: Play, fighter: Fighter, old: Weapon, new: Weapon) -> None:
    text = f"{fighter.label} swaps {_named(old)} for {_named(new)}."
    play.tell("swap", text, piece=fighter.id, weapon=new.slug or None)


def _named(weapon: Weapon) -> str:
    return f"the {weapon.name}" if weapon.slug else weapon.name
