"""Where each counter is trying to get to."""

from random import Random

from games.rules.arena.computer.survey import NEAR, Survey, Unit, units
from games.rules.arena.state import ArenaState
from games.rules.arena.terrain import UNREACHABLE, Mask
from games.rules.basics import other

Goals = dict[int, Mask]

# The rounds by which the enemy would get to an orb first.
HOPELESS = 1.5


def goals(survey: Survey, state: ArenaState, random: Random) -> Goals:
    team = sorted(units(survey.setup, state, survey.side), key=lambda unit: -unit.fighter.speed)
    found = {unit.fighter.number: survey.home for unit in team if unit.piece.carrying}
    free = [unit for unit in team if not unit.piece.carrying]
    if survey.setup.mode == "flag":
        return found | _flag_goals(survey, free, next((unit for unit in team if unit.piece.carrying), None))
    return found | _orb_goals(survey, state, free, [unit for unit in team if unit.piece.carrying], random)


def _flag_goals(survey: Survey, free: list[Unit], carrier: Unit | None) -> Goals:
    style, found = survey.style, {}
    thief = next((enemy for enemy in survey.enemies if enemy.piece.carrying), None)
    if style.blocks and thief and free:
        blocker = _blocker(survey, free)
        found[blocker.fighter.number] = survey.away
        free = [unit for unit in free if unit is not blocker]
    guards = _guards(survey, free, _share(survey, style.guards))
    for guard in guards:
        found[guard.fighter.number] = _cut_off(survey, guard, thief) if thief else _post(survey)
    others = [unit for unit in free if unit not in guards]
    if not carrier:
        others.sort(key=lambda unit: _rounds(unit, survey.to_away.cost(unit.bit)))
        runners = others[: max(_share(survey, style.runners), 1)]
        found |= {runner.fighter.number: survey.away for runner in runners}
        others = others[len(runners) :]
    found |= _stations(survey, others, carrier)
    if style.recalls and thief and (not carrier or survey.to_away.cost(thief.bit) < survey.to_home.cost(carrier.bit)):
        found |= {unit.fighter.number: _cut_off(survey, unit, thief) for unit in others}
    if style.ambush and thief:
        found |= {unit.fighter.number: _cut_off(survey, unit, thief) for unit in others}
    return found


def _stations(survey: Survey, supporters: list[Unit], carrier: Unit | None) -> Goals:
    """Spread along the flag's way home, each a run beyond the last. Any that are left behind go for a second try."""
    start = carrier.bit if carrier else survey.away
    route, length = survey.slope(survey.home).route(start), survey.to_home.cost(start)
    along = carrier.fighter.speed + 1 if carrier else 3
    found = {}
    for unit in sorted(supporters, key=lambda unit: -survey.to_home.cost(unit.bit)):
        if carrier and survey.to_home.cost(unit.bit) > length + 2:
            found[unit.fighter.number] = survey.away if survey.style.blocks else _beside(survey, survey.away)
        else:
            found[unit.fighter.number] = route[max(min(along, len(route) - 2), 0)]
            along += unit.fighter.speed + 1
    return found


def _orb_goals(survey: Survey, state: ArenaState, free: list[Unit], carriers: list[Unit], random: Random) -> Goals:
    style, found = survey.style, {}
    thieves = [enemy for enemy in survey.enemies if enemy.piece.carrying and style.chases]
    for guard in _guards(survey, free, _guards_wanted(survey, state, len(carriers))):
        found[guard.fighter.number] = survey.home if style.blocks and not survey.setup.orb_points else _post(survey)
    free = [unit for unit in free if unit.fighter.number not in found]
    # Ties go by chance. In reading order they would favour one end of the map.
    orbs = [survey.terrain.bit(orb) for orb in random.sample(state.orbs, min(len(state.orbs), len(free) * 2))]
    races = [(_arrival(survey, free, orb) - _arrival(survey, survey.enemies, orb), orb) for orb in orbs]
    # The closest races have first pick of the counters. One that is lost is left until it is the only orb.
    contested = [orb for late, orb in sorted(races, key=lambda race: abs(race[0])) if late < HOPELESS] or orbs
    for orb in contested:
        if free:
            fetcher = min(free, key=lambda unit: _round_trip(survey, unit, orb))
            found[fetcher.fighter.number] = orb
            free.remove(fetcher)
    centre = survey.terrain.mask([survey.setup.orb_centre])
    if centre and style.besieges and thieves and free:
        blocker = _blocker(survey, free)
        found[blocker.fighter.number] = survey.away
        free.remove(blocker)
    for unit in free:
        chores = [_cut_off(survey, unit, thief) for thief in thieves] + contested[:1]
        chores += [_beside(survey, foe.bit) for foe in survey.enemies if _menaces(survey, foe, carriers)]
        if centre:
            chores.append(centre)
            chores += [_beside(survey, survey.home)] * bool(carriers and survey.field.enemies & survey.home)
        elif state.scores[other(survey.side)].banked or not chores:
            chores.append(survey.away)
        steps_to = survey.slope(unit.bit).cost
        found[unit.fighter.number] = min(chores, key=lambda chore: steps_to(chore) - style.waiting * (chore == centre))
    return found


def _blocker(survey: Survey, free: list[Unit]) -> Unit:
    """Whoever can stand on the enemy's base soonest. Nobody can deliver to a square with an enemy on it."""
    return min(free, key=lambda unit: _rounds(unit, survey.to_away.cost(unit.bit)))


def _guards_wanted(survey: Survey, state: ArenaState, on_the_way: int) -> int:
    banked, usual = state.scores[survey.side].banked, _share(survey, survey.style.guards)
    if survey.style.guards == 1:
        return usual
    if survey.setup.orb_points:
        return 0
    if not survey.style.blocks:
        return usual if banked else 0
    # Holding most of the orbs wins at the round limit, so such a lead is worth guarding well.
    if banked * 2 > len(survey.setup.orbs):
        return usual * 2
    return usual if banked else min(on_the_way, usual, 1)


def _arrival(survey: Survey, team: list[Unit], square: Mask) -> float:
    slope = survey.slope(square)
    return min((_rounds(unit, slope.cost(unit.bit)) for unit in team if not unit.piece.carrying), default=UNREACHABLE)


def _round_trip(survey: Survey, unit: Unit, orb: Mask) -> float:
    return _rounds(unit, survey.slope(orb).cost(unit.bit) + survey.to_home.cost(orb) // 2)


def _menaces(survey: Survey, enemy: Unit, carriers: list[Unit]) -> bool:
    return survey.style.escorts and any(survey.slope(carrier.bit).cost(enemy.bit) <= NEAR for carrier in carriers)


def _guards(survey: Survey, free: list[Unit], wanted: int) -> list[Unit]:
    """The slow, and those already near home. Someone is always left to attack."""
    by_fitness = sorted(free, key=lambda unit: survey.to_home.cost(unit.bit) + 4 * unit.fighter.speed)
    return by_fitness[: min(wanted, len(free) - 1)]


def _post(survey: Survey) -> Mask:
    """Just in front of the base, on the side that the nearest enemy is coming from."""
    if not survey.enemies:
        return _beside(survey, survey.home)
    intruder = min(survey.enemies, key=lambda enemy: survey.to_home.cost(enemy.bit))
    route = survey.to_home.route(intruder.bit)
    if len(route) < 3:
        return _beside(survey, intruder.bit)
    return route[-2 if len(route) <= NEAR else -3]


def _cut_off(survey: Survey, unit: Unit, thief: Unit) -> Mask:
    """The first place on a thief's way home that this counter can reach in time, or else the thief itself."""
    from_unit, route = survey.slope(unit.bit), survey.to_away.route(thief.bit)
    for steps, squares in enumerate(route[1:], start=1):
        if from_unit.cost(squares) <= unit.fighter.speed * (1 + (steps - 1) // max(thief.fighter.speed, 1)):
            return squares
    return _beside(survey, thief.bit)


def _beside(survey: Survey, square: Mask) -> Mask:
    return survey.terrain.surround(square) & ~square or square


def _share(survey: Survey, share: float) -> int:
    return int(len(survey.setup.team[survey.side]) * share)


def _rounds(unit: Unit, steps: int) -> float:
    return steps / max(unit.fighter.speed, 0.1)
