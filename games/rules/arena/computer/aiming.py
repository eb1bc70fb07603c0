"""Which shot to take next."""

from random import Random

from games.rules.arena.advice import foreseen_hit, shot_advice
from games.rules.arena.computer.style import STYLES, Style
from games.rules.arena.computer.survey import CARRIER, Unit, odds_of_shot, target_priority, units, worth_of_hit
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shooting import shots_of
from games.rules.arena.state import ArenaState, End, Shoot
from games.rules.basics import other
from games.rules.gear import Weapon

# The share of an effect's worth that is lost when it only renews itself.
RENEWAL_LOSS = 0.75


def best_shot(setup: Setup, state: ArenaState) -> Shoot | End:
    return next_shot(setup, state, STYLES["hard"], Random(0))


def next_shot(setup: Setup, state: ArenaState, style: Style, random: Random) -> Shoot | End:
    """The shot that does most towards killing whoever matters. None is taken that would hurt its own side more."""
    priority = {foe.fighter.number: target_priority(setup, foe) for foe in units(setup, state, other(state.turn))}

    def progress(piece: str, chance: float, damage: float) -> float:
        victim = setup.by_id[piece]
        hp, laden = state.pieces[victim.number].hp, state.pieces[victim.number].carrying
        weight = priority.get(victim.number, -CARRIER if laden else -1)
        return weight * chance * min(damage, hp) / (hp + 2)

    def dislodging(shooter: Fighter, target: Fighter, gun: Weapon) -> float:
        """A hit that moves a counter off the square where it matters does some of the work of killing it."""
        after = foreseen_hit(setup, state, shooter, target, gun).pieces[target.number]
        left = target_priority(setup, Unit(target, after, setup.terrain.bit(after.at))) if after.at else 0
        return max(priority[target.number] - left, 0) / 2

    def repeated(target: Fighter, gun: Weapon) -> float:
        """The worth that is lost on a target that already suffers from the gun's effects, since they do not add up."""
        if not (conditions := state.pieces[target.number].conditions):
            return 0
        suffered = {condition.effect for condition in conditions}
        return RENEWAL_LOSS * sum(effect.worth for effect in gun.all_effects if effect.key in suffered)

    def worth(shooter: Fighter, target: Fighter, gun: Weapon) -> float:
        odds = odds_of_shot(shooter, gun, target)
        value = progress(target.id, odds.hit, worth_of_hit(odds) - repeated(target, gun))
        if gun.effects:
            value += odds.hit * dislodging(shooter, target, gun)
        if gun.attack.blast:
            blast = shot_advice(setup, state, shooter, target, gun)["splash"]
            value += sum(progress(caught["piece"], caught["hit"], caught["damage"]) for caught in blast)
        if style.aims or value <= 0:
            return value
        return random.random() + bool(state.pieces[target.number].carrying)

    options = [
        (worth(shooter, target, gun), Shoot(state.turn, shooter.id, target.id, gun.slug))
        for shooter in setup.team[state.turn]
        for target, gun in shots_of(setup, state.pieces, shooter)
    ]
    value, shot = max(options, key=lambda option: option[0])
    return shot if value > 0 else End(state.turn)
