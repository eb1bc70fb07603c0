"""Which shot to take next."""

from random import Random

from games.rules.arena.advice import shot_advice
from games.rules.arena.computer.style import STYLES, Style
from games.rules.arena.computer.survey import CARRIER, chance_to_hit, target_priority, units
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.shooting import shots_of
from games.rules.arena.state import ArenaState, End, Shoot
from games.rules.basics import other
from games.rules.gear import Weapon


def best_shot(setup: Setup, state: ArenaState) -> Shoot | End:
    return next_shot(setup, state, STYLES["hard"], Random(0))


def next_shot(setup: Setup, state: ArenaState, style: Style, random: Random) -> Shoot | End:
    """The shot that does most towards killing whoever matters. None is taken that would hurt its own side more."""
    priority = {foe.fighter.number: target_priority(setup, foe) for foe in units(setup, state, other(state.turn))}

    def progress(piece: str, chance: float, damage: int) -> float:
        victim = setup.by_id[piece]
        hp, laden = state.pieces[victim.number].hp, state.pieces[victim.number].carrying
        weight = priority.get(victim.number, -CARRIER if laden else -1)
        return weight * chance * min(damage, hp) / (hp + 2)

    def worth(shooter: Fighter, target: Fighter, gun: Weapon) -> float:
        value = progress(target.id, chance_to_hit(shooter.accuracy, gun, target.speed), gun.strength)
        if gun.special == "splash":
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
