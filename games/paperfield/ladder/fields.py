"""The campaign's fields. Each sets the force that both sides get, which is all the kit that Paperfield has."""

from games.rules.rulebook import Board


def _field(slug: str, name: str, drawing: str, **force: int) -> Board:
    """`drawing` is Red's half and the town's row. Blue's half is the same, turned about."""
    *half, middle = [line.split() for line in drawing.strip().splitlines()]
    turned = [[land.replace("red", "blue") for land in reversed(row)] for row in reversed(half)]
    units = {unit.replace("_", "-"): count for unit, count in force.items()}
    return Board(f"campaign-{slug}", name, {"lands": [*half, middle, *turned], "force": units})


GARDEN_PATH = _field(
    "garden-path",
    "The Garden Path",
    """
    red-base
    plain
    town
    """,
    tank=3,
)
LONG_MEADOW = _field(
    "long-meadow",
    "Long Meadow",
    """
    plain   red-base  plain
    plain   plain     hamlet
    plain   town      plain
    """,
    tank=2,
    assault_gun=1,
)
POST_ROAD = _field(
    "post-road",
    "The Post Road",
    """
    red-base
    hamlet
    plain
    town
    """,
    tank=1,
    assault_gun=2,
    artillery=1,
)
CROOKED_MILE = _field(
    "crooked-mile",
    "The Crooked Mile",
    """
    red-base  plain   plain
    hamlet    hamlet  plain
    plain     town    plain
    """,
    tank=2,
    assault_gun=1,
    artillery=1,
)
TWIN_BRIDGES = _field(
    "twin-bridges",
    "Twin Bridges",
    """
    plain   red-base  plain
    bridge  river     bridge
    plain   town      plain
    """,
    tank=1,
    assault_gun=2,
    artillery=2,
)
DEER_PARK = _field(
    "deer-park",
    "The Deer Park",
    """
    plain   red-base  plain
    hamlet  plain     hamlet
    plain   town      plain
    """,
    tank=3,
    artillery=1,
    rocket_truck=1,
)
SEVEN_STREETS = _field(
    "seven-streets",
    "Seven Streets",
    """
    plain   red-base  plain
    hamlet  hamlet    hamlet
    hamlet  town      hamlet
    """,
    tank=3,
    assault_gun=2,
)
FIRING_RANGE = _field(
    "firing-range",
    "The Firing Range",
    """
    plain  plain  red-base
    plain  plain  plain
    plain  town   plain
    """,
    tank=1,
    artillery=2,
    rocket_truck=2,
)
PINCERS = _field(
    "pincers",
    "The Pincers",
    """
    red-base  plain   red-base
    plain     hamlet  plain
    plain     town    plain
    """,
    tank=2,
    assault_gun=2,
    artillery=1,
    rocket_truck=1,
)
CAPITAL = _field(
    "capital",
    "The Capital",
    """
    plain   red-base  plain
    hamlet  plain     hamlet
    bridge  bridge    river
    hamlet  town      hamlet
    """,
    tank=2,
    assault_gun=2,
    artillery=2,
    rocket_truck=1,
)
