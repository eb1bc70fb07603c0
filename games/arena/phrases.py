"""The words in the Arena's rules that follow from its weapons. Each name is marked in `docs/rules/arena.md`."""

from collections.abc import Callable

from django.contrib.humanize.templatetags.humanize import apnumber

from games.rules.arena.printed import BARE_HANDS
from games.rules.gear import GearTables, Weapon

# What the two counters in the example of a fight roll for the blow.
ATTACK_ROLL, DEFENCE_ROLL = 2, 3


def phrases(gear: GearTables) -> dict[str, str]:
    return _accuracy(gear) | _fight(gear) | _blast(gear)


def _example(gear: GearTables, slug: str, suits: Callable[[Weapon], bool]) -> Weapon | None:
    """The weapon that the rules name, or another if that one is banned or no longer shows the rule."""
    suitable = [weapon for weapon in gear.weapons if suits(weapon)]
    return min(suitable, key=lambda weapon: (weapon.retired, weapon.slug != slug), default=None)


def _accuracy(gear: GearTables) -> dict[str, str]:
    gun = _example(gear, "sniper", lambda weapon: any(effect.key == "accuracy" for effect in weapon.all_effects))
    return {"accuracy.gun": gun.name if gun else "gun"}


def _fight(gear: GearTables) -> dict[str, str]:
    def plain(weapon: Weapon) -> bool:
        return weapon.kind == "hand" and not weapon.all_effects

    blade, guard = (_example(gear, slug, plain) or BARE_HANDS for slug in ("chainsaw", "sword"))
    attack, defence = f"{ATTACK_ROLL} + WS {blade.strength}", f"{DEFENCE_ROLL} + DC {guard.defence}"
    if ATTACK_ROLL + blade.strength > DEFENCE_ROLL + guard.defence:
        blow = f"{attack} beats {defence}, and the Zombie loses {blade.strength} HP"
    else:
        blow = f"{attack} does not beat {defence}, and no harm is done"
    return {"fight.blade": _held(blade), "fight.guard": _held(guard), "fight.blow": blow}


def _held(weapon: Weapon) -> str:
    return weapon.name if weapon is BARE_HANDS else f"the {weapon.name}"


def _blast(gear: GearTables) -> dict[str, str]:
    weapon = _example(gear, "bazooka", lambda weapon: weapon.attack.blast is not None)
    blast = weapon.attack.blast if weapon else None
    if weapon is None or blast is None:
        return {"blast.unused": "No weapon in these tables has a blast, so this rule does not apply."}
    width = apnumber(2 * blast.radius + 1)
    return {
        "blast.weapon": weapon.name,
        "blast.radius": "one square" if blast.radius == 1 else f"{apnumber(blast.radius)} squares",
        "blast.roll": str(blast.roll),
        "blast.reduction": str(blast.reduction),
        "blast.block": f"{width}-by-{width}",
    }
