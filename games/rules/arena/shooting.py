"""Shots and splash (A10 to A12)."""

from collections.abc import Iterator, Sequence

from games.rules.arena.combat import comparison, tell_swap
from games.rules.arena.odds import aim, splash_damage
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter, Setup
from games.rules.arena.state import ArenaState, Piece, Shoot
from games.rules.basics import Side, Square, other
from games.rules.errors import Illegal
from games.rules.gear import Weapon
from games.rules.geometry import distance, in_sight


def shots_of(setup: Setup, pieces: Sequence[Piece], shooter: Fighter) -> Iterator[tuple[Fighter, Weapon]]:
    """Each target and gun that this counter could use from where it stands."""
    piece = pieces[shooter.number]
    if piece.shot or not piece.at or not shooter.guns:
        return
    reach = shooter.reach
    for target in setup.team[other(shooter.side)]:
        there = pieces[target.number].at
        if there and (gap := distance(piece.at, there)) <= reach and in_sight(piece.at, there, setup.terrain.walls):
            yield from ((target, gun) for gun in shooter.guns if gap <= gun.range)


def legal_shots(setup: Setup, pieces: Sequence[Piece], side: Side) -> Iterator[Shoot]:
    for shooter in setup.team[side]:
        for target, gun in shots_of(setup, pieces, shooter):
            yield Shoot(side, shooter.id, target.id, gun.slug)


def in_blast(setup: Setup, gun: Weapon, centre: Square, square: Square) -> bool:
    near = max(abs(square[0] - centre[0]), abs(square[1] - centre[1])) <= gun.splash_radius
    return near and in_sight(centre, square, setup.terrain.walls)


def splashed(setup: Setup, pieces: Sequence[Piece], gun: Weapon, target: Fighter) -> list[Fighter]:
    """Who rolls, in order, if this shot hits."""
    centre = pieces[target.number].at
    if gun.special != "splash" or not centre:
        return []
    others = (fighter for fighter in setup.fighters if fighter is not target)
    return [fighter for fighter in others if (at := pieces[fighter.number].at) and in_blast(setup, gun, centre, at)]


def shoot(play: Play, state: ArenaState, shooter: Fighter, target: Fighter, slug: str) -> None:
    setup, piece = play.setup, state.pieces[shooter.number]
    gun = next((gun for gun in shooter.guns if gun.slug == slug), None)
    if gun is None or (target, gun) not in shots_of(setup, state.pieces, shooter):
        raise Illegal(why_silent(shooter, piece) or _why_not_that(state, shooter, target, gun))
    if fire(play, shooter, target, gun):
        for victim in splashed(setup, state.pieces, gun, target):
            if not play.outcome:
                splash(play, shooter, gun, victim)


def fire(play: Play, shooter: Fighter, target: Fighter, gun: Weapon) -> bool:
    """Roll a shot that is known to be allowed, and say whether it hit."""
    piece, slug = play.pieces[shooter.number], gun.slug
    if gun is not shooter.guns[piece.gun]:
        tell_swap(play, shooter, shooter.guns[piece.gun], gun)
    play.change(shooter, shot=True, gun=shooter.guns.index(gun))
    hit, reckoning = _roll_to_hit(play, shooter, target, gun)
    damage, centre = gun.strength if hit else 0, play.pieces[target.number].at
    result = f"{damage} damage" if hit else "a miss"
    text = f"{shooter.label} fires the {gun.name} at {target.label}. {reckoning}: {result}."
    squares = [piece.at, centre]
    play.tell("shot", text, piece=shooter.id, target=target.id, weapon=slug, squares=squares, hit=hit, damage=damage)
    if hit:
        play.hurt(target, damage, by=shooter)
    return hit


def _roll_to_hit(play: Play, shooter: Fighter, target: Fighter, gun: Weapon) -> tuple[bool, str]:
    if gun.special == "sure_hit":
        return True, "It hits with no roll"
    roll, reply = play.dice.d6(shooter.side), play.dice.d6(target.side)
    accuracy = aim(shooter.accuracy, gun)
    bonus = f" + {gun.name} {accuracy - shooter.accuracy}" if accuracy != shooter.accuracy else ""
    lead = roll + accuracy - reply - target.speed
    sums = f"{roll} + Accuracy {shooter.accuracy}{bonus} {comparison(lead, 0)} {reply} + Speed {target.speed}"
    return lead > 0, sums


def splash(play: Play, shooter: Fighter, gun: Weapon, victim: Fighter) -> None:
    roll = play.dice.d6(victim.side)
    hit = roll >= gun.splash_roll
    damage = splash_damage(gun) if hit else 0
    result = f"reaches {gun.splash_roll}: {damage} damage" if hit else f"is under {gun.splash_roll}: no damage"
    text = f"{victim.label} is in the blast. {roll} {result}."
    at = play.pieces[victim.number].at
    play.tell("splash", text, piece=shooter.id, target=victim.id, at=at, hit=hit, damage=damage)
    play.hurt(victim, damage, by=shooter)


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
    return f"A wall hides {target.label} from {shooter.label}."
