"""The Arena's lessons, under the house rules that quick games start on."""

from collections.abc import Sequence

import msgspec

from games.arena.lessons import tips
from games.rules.arena import printed
from games.rules.arena.state import End, Move, Take
from games.rules.basics import Json, Square
from games.rules.lessons import Lesson
from games.rules.protocol import Action
from games.rules.record import Opening

# The tips speak of these, so they do not follow the rule sets by themselves. A test compares the two.
HOUSE_RULES = {"open_flag": True, "half_health": True, "return_fire": True, "hold_it": True, "slow_return": True}

JOE, ICE, WAHO, SARGE, DRE, CONSTANT = printed.MARINES.counters
JOHN, REX, KAI, WANDA, TIM, GI = printed.ZOMBIES.counters


def _counter(counter: printed.Counter, at: Square | None = None, *gear: str, **changes: int) -> Json:
    """With no square, it is deployed."""
    return msgspec.structs.asdict(counter) | {"gear": gear} | ({"at": at} if at else {}) | changes


def _sleeper(at: Square | None = None) -> Json:
    """It never moves, and hardly ever dodges or wins a fight, so that the dice rarely spoil a lesson."""
    return {"name": "Sleepy Zombie", "hp": 8, "speed": 0, "accuracy": 0, "combat": 0} | ({"at": at} if at else {})


def _setup(rows: str, blue: Sequence[Json], red: Sequence[Json]) -> Json:
    return {"mode": "flag", "map": rows.split(), **HOUSE_RULES, "weapons": printed.WEAPONS, "blue": blue, "red": red}


def _after(*actions: Action) -> Opening:
    return Opening(actions=msgspec.to_builtins(list(actions)))


FLAG = Lesson(
    slug="flag",
    title="Fetch the flag",
    goal="Carry Red’s flag to your own flag square.",
    moral="That is how you win. Each counter has its Speed in steps every round, and may take them a few at a time.",
    setup=_setup(
        """
        b...#.r
        .......
        .B..R..
        ..#....
        .......
        """,
        blue=[_counter(WAHO, (3, 1))],
        red=[_sleeper((6, 4))],
    ),
    advisers=(tips.long_way_round, *tips.USUAL),
)

SHOOT = Lesson(
    slug="shoot",
    title="Open fire",
    goal="Shoot the Zombie that bars the way home.",
    moral="Each counter shoots once a round. A killed counter misses a round, and then returns at its respawn point.",
    setup=_setup(
        """
        b.#....
        ..#.#..
        B.....R
        ..#....
        ..#...r
        """,
        blue=[_counter(ICE, (5, 0), "rifle"), _counter(WAHO, (6, 2))],
        red=[_sleeper((2, 2))],
    ),
    opening=_after(Take("blue", "b2"), Move("blue", "b2", (4, 3)), End("blue"), End("red")),
    advisers=(tips.clear_the_way, *tips.USUAL),
)

FIGHT = Lesson(
    slug="fight",
    title="Hand to hand",
    goal="Take the flag from under its guard’s nose.",
    moral="Enemies on neighbouring squares fight once both sides have moved. Walking out of a fight costs a die of HP.",
    setup=_setup(
        """
        ......r
        b...R.#
        ......#
        ...B...
        .......
        """,
        blue=[_counter(SARGE, None, "chainsaw")],
        red=[_sleeper()],
    ),
    advisers=(tips.stand_and_fight, *tips.USUAL),
)

RELAY = Lesson(
    slug="relay",
    title="Pass it on",
    goal="Get the flag home before Red does.",
    moral="Handing the flag over costs no step, so a line of counters can carry it a long way in one round.",
    setup=_setup(
        """
        b......
        B.....R
        .###...
        ......r
        .......
        """,
        blue=[_counter(DRE, (6, 1)), _counter(WAHO, (3, 0))],
        red=[_counter(JOHN, (0, 1))],
    ),
    opening=_after(Take("blue", "b1"), End("blue"), Take("red", "r1"), Move("red", "r1", (1, 4)), End("red")),
    advisers=(tips.too_late, tips.relay, *tips.USUAL),
)

STANDOFF = Lesson(
    slug="standoff",
    title="Stop the carrier",
    goal="Both carriers are home, so nobody wins. Kill Red’s.",
    moral="A carrier who dies loses the flag, so guard your own and keep guns near Red’s way home. "
    "Between games, money buys better weapons.",
    setup=_setup(
        """
        b......
        .B.....
        ...#...
        .....R.
        ......r
        """,
        blue=[
            _counter(SARGE, (5, 3)),
            _counter(ICE, (3, 4), "rifle"),
            _counter(CONSTANT, (0, 3), "plasma-pistol"),
            _counter(JOE, (1, 4), "rifle"),
        ],
        red=[_counter(KAI, (1, 1), hp=12), _counter(TIM, (6, 0), "pistol", speed=0)],
    ),
    opening=_after(
        *(Take("blue", "b1"), Move("blue", "b1", (2, 3)), End("blue")),
        *(Take("red", "r1"), Move("red", "r1", (4, 1)), End("red"), End("blue")),
        *(Move("blue", "b1", (1, 1)), End("blue")),
        *(Move("red", "r1", (5, 3)), End("red"), End("blue")),
    ),
    advisers=(tips.break_the_standoff, *tips.USUAL),
)

LESSONS = (FLAG, SHOOT, FIGHT, RELAY, STANDOFF)
