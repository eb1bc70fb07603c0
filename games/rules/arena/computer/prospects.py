"""How many more orbs each side can expect to bank, of those now carried or loose. Later ones count for less."""

from math import ceil

from games.rules.arena.computer.routes import Slope
from games.rules.arena.computer.survey import BREAK_OFF
from games.rules.arena.computer.survivors import Survivor, breaks_off_alive, presence, steps_between
from games.rules.arena.setup import Setup
from games.rules.arena.state import ArenaState
from games.rules.arena.terrain import Terrain
from games.rules.basics import SIDES, Side, Square, other

# What an orb keeps of its worth for each round that it is from home, and for not having been picked up yet.
PER_ROUND, UNCLAIMED = 0.91, 0.8
# How many times likelier a side is to get an orb for being one round nearer to it.
HEAD_START = 4.0
# The steps that a carrier loses for each square around an enemy on its way home.
DELAY = 2
# In rounds. No enemy can get at an orb that a counter is standing on.
ON_THE_SPOT, NEVER = -1.0, 12.0


def prospects(setup: Setup, state: ArenaState, teams: dict[Side, list[Survivor]]) -> dict[Side, float]:
    worth = dict.fromkeys(SIDES, 0.0)
    # Each orb that is or may become loose, with the chance of that.
    loose = [(orb, 1.0) for orb in state.orbs]
    if setup.orb_centre:
        loose += [(setup.orb_centre, 1.0)] * sum(score.banked for score in state.scores.values())
    returning = 0.0
    for side in SIDES:
        for carrier in teams[side]:
            if carrier.laden:
                delivery = carrier.chance * _delivery(setup, carrier, teams[other(side)])
                worth[side] += delivery
                returning += delivery
                if carrier.chance < 1:
                    loose.append((carrier.at, 1 - carrier.chance))
    if setup.orb_centre and returning:
        loose.append((setup.orb_centre, returning / 2))
    fetches = [_fetches(setup, teams[side], loose) for side in SIDES]
    for (_, chance), (blue, blue_trip), (red, red_trip) in zip(loose, *fetches, strict=True):
        blues_share = 1 / (1 + HEAD_START ** (blue - red))
        worth["blue"] += chance * blues_share * UNCLAIMED * PER_ROUND**blue_trip
        worth["red"] += chance * (1 - blues_share) * UNCLAIMED * PER_ROUND**red_trip
    return worth


def _delivery(setup: Setup, carrier: Survivor, foes: list[Survivor]) -> float:
    terrain = setup.terrain
    home = terrain.base[carrier.fighter.side]
    contact = terrain.surround(terrain.mask([foe.at for foe in foes if foe.chance > 0.5]))
    rounds = _rounds(carrier, Slope(terrain, terrain.bit(home), contact, DELAY).cost(terrain.bit(carrier.at)))
    hp = carrier.hp / max(carrier.chance, 0.01)
    lives = 1.0
    if contact & terrain.bit(carrier.at):
        lives, hp = breaks_off_alive(hp), max(hp - BREAK_OFF, 1)
    rounds += 2 * sum([foe.chance for foe in foes if foe.at == home])
    hunted = presence(terrain, foes, carrier.at) + presence(terrain, foes, home) / 2
    # One that is a single move from home is seldom stopped.
    danger = hunted * min(rounds - 0.5, 2) * 2 / (hp + 2)
    return lives * PER_ROUND**rounds / (1 + danger)


def _fetches(setup: Setup, team: list[Survivor], loose: list[tuple[Square, float]]) -> list[tuple[float, float]]:
    """For each orb, the rounds until a counter has it and until it is home. No counter fetches two."""
    terrain = setup.terrain
    arrivals = [
        (_arrival(terrain, one, orb), one.fighter.index, number)
        for number, (orb, _) in enumerate(loose)
        for one in team
        if not one.laden
    ]
    fetches: dict[int, tuple[float, float]] = {}
    busy = set()
    # Orbs that are surely loose have first pick.
    for arrival, index, number in sorted(arrivals, key=lambda entry: (loose[entry[2]][1] < 1, entry)):
        if number not in fetches and (index not in busy or loose[number][1] < 1):
            one, orb = team[index], loose[number][0]
            steps = steps_between(terrain, one.at, orb) + steps_between(terrain, orb, terrain.base[one.fighter.side])
            fetches[number] = (arrival, _rounds(one, steps))
            busy.add(index)
    return [fetches.get(number, (NEVER, NEVER)) for number in range(len(loose))]


def _arrival(terrain: Terrain, one: Survivor, orb: Square) -> float:
    rounds = ON_THE_SPOT if one.at == orb else _rounds(one, steps_between(terrain, one.at, orb))
    return rounds + 3 * (1 - one.chance)


def _rounds(one: Survivor, steps: int) -> float:
    """Whole rounds are what count, but a step nearer is still a little better."""
    exact = steps / max(one.fighter.speed, 0.1)
    return min((max(ceil(exact), 1) + exact) / 2, NEVER)
