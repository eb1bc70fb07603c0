"""Paperfield's lessons, under the rules that quick games start on."""

from collections.abc import Sequence

import msgspec

from games.paperfield.lessons import tips
from games.rules.basics import Json, Side, Square
from games.rules.dice import Face
from games.rules.lessons import Lesson
from games.rules.paperfield.state import RollDie
from games.rules.paperfield.tables import DieName, Tables
from games.rules.record import Opening

# A kind of unit and its box, or None in the deposit. A kind alone is deployed.
Force = Sequence[tuple[str, Square | None] | str]

NO_BUILD: list[Face] = ["build", "blank", "blank"]
BUILD: list[Face] = ["build"] * 3
# One unit in the deposit can never be rebuilt, so this side only watches.
ABSENT: Force = [("tank", None)]


def _setup(lands: str, blue: Force, red: Force) -> Json:
    field = [row.split() for row in lands.split("/")]
    return {
        "field": field,
        "first": "blue",
        "blue": _units("blue", blue),
        "red": _units("red", red),
    } | Tables().as_json()


def _units(side: Side, force: Force) -> list[Json]:
    units = [{"kind": unit} if isinstance(unit, str) else {"kind": unit[0], "at": unit[1]} for unit in force]
    return [{"id": f"{side[0]}{number}", **unit} for number, unit in enumerate(units, start=1)]


def _rolled(*rolls: tuple[DieName, list[Face]]) -> Opening:
    actions = msgspec.to_builtins([RollDie("blue", die) for die, _ in rolls])
    return Opening([face for _, faces in rolls for face in faces], actions)


TOWN = Lesson(
    slug="town",
    title="Take the town",
    goal="Get two of your three units into the town.",
    moral="That is how you win: more than half of your units in the town. The green die’s steps are shared among them.",
    setup=_setup("town / plain", [("tank", (1, 6)), ("assault-gun", (3, 6)), ("artillery", (2, 8))], ABSENT),
    opening=_rolled(("construction", NO_BUILD), ("movement", [4])),
    advisers=(tips.wasted_steps, tips.roll, tips.march),
)

TURN = Lesson(
    slug="turn",
    title="A whole turn",
    goal="Deploy, and beat Red to the town.",
    moral="Each turn has a roll to build, a roll to move, and then a roll to fire. Some are rolled for you.",
    setup=_setup("town hamlet red-base / blue-base plain plain", ["tank", "tank", "artillery"], ["tank"] * 3),
    advisers=(tips.roll, tips.shoot, tips.march),
)

FIRE = Lesson(
    slug="fire",
    title="Open fire",
    goal="Destroy Red’s last unit.",
    moral="Wiping out the enemy also wins. A counter’s disc shows its reach, and its shield the roll that destroys it.",
    setup=_setup("hamlet / plain", [("tank", (1, 5)), ("tank", (3, 8))], [("rocket-truck", (1, 1))]),
    opening=_rolled(("construction", NO_BUILD), ("movement", [5])),
    advisers=(tips.roll, tips.shoot, tips.hunt),
)

COVER = Lesson(
    slug="cover",
    title="Under cover",
    goal="You have two shots. Knock Red out of the town.",
    moral="The town and a unit’s own base lands add 1 to its strength. You may keep steps back, and hide after firing.",
    setup=_setup(
        "town / plain",
        [("tank", (2, 6)), ("assault-gun", (4, 6)), ("artillery", (0, 8))],
        [("rocket-truck", (2, 2)), ("tank", None), ("tank", None)],
    ),
    opening=_rolled(("construction", NO_BUILD), ("movement", ["tool"]), ("firing", [2])),
    advisers=(tips.roll, tips.shoot, tips.hunt),
)

REBUILD = Lesson(
    slug="rebuild",
    title="Back from the scrapheap",
    goal="Rebuild a lost unit, and drive it into the town.",
    moral="Destroyed units wait in your deposit. Once it holds two, three hammers bring one back in a base land.",
    setup=_setup("town / blue-base", [("artillery", (2, 2)), ("tank", None), ("assault-gun", None)], ABSENT),
    opening=_rolled(("construction", BUILD)),
    advisers=(tips.rebuild, tips.roll, tips.march),
)

BRIDGE = Lesson(
    slug="bridge",
    title="Over the river",
    goal="Build a bridge, and cross to the town.",
    moral="Bridges can be shot away and rebuilt. Hammers also pitch tents, and three tents make room for a new base.",
    setup=_setup("town / river", [("artillery", (2, 2)), ("tank", (2, 8)), ("assault-gun", (4, 9))], ABSENT),
    opening=_rolled(("construction", BUILD)),
    advisers=(tips.bridge, tips.roll, tips.march),
)

LESSONS = (TOWN, TURN, FIRE, COVER, REBUILD, BRIDGE)
