"""Shots (A10, A11)."""

from collections.abc import Iterator, Sequence

from games.rules.arena.combat import tell_swap
from games.rules.arena.hits import comparison, damage_to, make_attack, splash, splashed
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaState, Piece, Shoot
from games.rules.basics import Side, other
from games.rules.errors import Illegal
from games.rules.gear import Weapon
from games.rules.geometry import distance, in_sight


def shots_of(
    setup: Setup, pieces: Sequence[Piece], shooter: Fighter, targets: Sequence[Fighter] | None = None
) -> Iterator[tuple[Fighter, Weapon]]:
    """Each target and gun that this counter could use from where it stands, among all its enemies or some of them."""
    piece = pieces[shooter.number]
    if piece.shot or not piece.at or not shooter.guns:
        return
    reach = shooter.reach
    for target in setup.team[other(shooter.side)] if targets is None else targets:
        there = pieces[target.number].at
        if there and (gap := distance(piece.at, there)) <= reach and in_sight(piece.at, there, setup.terrain.walls):
            for gun in shooter.guns:
                if gun.attack.nearest <= gap <= gun.range:
                    yield target, gun


def legal_shots(setup: Setup, pieces: Sequence[Piece], side: Side) -> Iterator[Shoot]:
    for shooter in setup.team[side]:
        for target, gun in shots_of(setup, pieces, shooter):
            yield Shoot(side, shooter.id, target.id, gun.slug)


def shoot(play: Play, state: ArenaState, shooter: Fighter, target: Fighter, slug: str) -> None:
    setup, piece = play.setup, state.pieces[shooter.number]
    gun = next((gun for gun in shooter.guns if gun.slug == slug), None)
    aimed_at = (target,) if target.side != shooter.side else ()
    if gun is None or (target, gun) not in shots_of(setup, state.pieces, shooter, aimed_at):
        raise Illegal(why_silent(shooter, piece) or _why_not_that(state, shooter, target, gun))
    if fire(play, shooter, target, gun) and gun.attack.blast:
        splash(play, shooter, gun, splashed(setup, state.pieces, shooter, gun, target))


def fire(play: Play, shooter: Fighter, target: Fighter, gun: Weapon) -> bool:
    """Roll a shot that is known to be allowed, and say whether it hit. Any splash is left to the caller."""
    piece = play.pieces[shooter.number]
    if gun is not shooter.guns[piece.gun]:
        tell_swap(play, shooter, shooter.guns[piece.gun], gun)
    play.change(shooter, shot=True, gun=shooter.guns.index(gun))
    return make_attack(play, shooter, target, gun, lambda again: _fire_once(play, shooter, target, gun, again))


def _fire_once(play: Play, shooter: Fighter, target: Fighter, gun: Weapon, again: bool) -> bool:
    hit, reckoning = _roll_to_hit(play, shooter, target, gun)
    damage, result = damage_to(target, gun.attack, gun.attack.damage) if hit else (0, "a miss")
    fires = "fires again" if again else f"fires the {gun.name} at {target.label}"
    text = f"{shooter.label} {fires}. {reckoning}: {result}."
    squares = [play.pieces[shooter.number].at, play.pieces[target.number].at]
    play.tell(
        "shot", text, piece=shooter.id, target=target.id, weapon=gun.slug, squares=squares, hit=hit, damage=damage
    )
    if hit:
        play.hurt(target, damage, by=shooter)
    return hit


def _roll_to_hit(play: Play, shooter: Fighter, target: Fighter, gun: Weapon) -> tuple[bool, str]:
    attack = gun.attack
    if attack.sure:
        return True, "It hits with no roll"
    roll, reply = play.dice.d6(shooter.side), play.dice.d6(target.side)
    bonus = f" + {gun.name} {attack.bonus}" if attack.bonus else ""
    lead = roll + shooter.accuracy + attack.bonus - reply - target.speed
    sums = f"{roll} + Accuracy {shooter.accuracy}{bonus} {comparison(lead, 0)} {reply} + Speed {target.speed}"
    return lead > 0, sums


def why_silent(shooter: Fighter, piece: Piece) -> str | None:
    if not shooter.guns:
        return f"{shooter.label} has no gun."
    return f"{shooter.label} has already shot this round." if piece.shot else None


def _why_not_that(state: ArenaState, shooter: Fighter, target: Fighter, gun: Weapon | None) -> str:
    here, there = state.pieces[shooter.number].at, state.pieces[target.number].at
    assert here
    if gun is None:
        return f"{shooter.label} does not carry that gun."
    if target.side == shooter.side:
        return f"{target.label} is not an enemy."
    if there is None:
        return f"{target.label} is off the board."
    if distance(here, there) > gun.range:
        return f"{target.label} is {distance(here, there)} squares away, and the {gun.name} has a range of {gun.range}."
    if distance(here, there) < gun.attack.nearest:
        return f"{target.label} is too near. The {gun.name} has a minimum range of {gun.attack.nearest}."
    return f"A wall hides {target.label} from {shooter.label}."
