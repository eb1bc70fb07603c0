"""The campaign's maps. They are small and upright, so that a bout is short and suits a phone.

Well-armed teams stop every runner on a long way home, so the flags of a later flag bout stand close together.
"""

from games.rules.rulebook import Board

OTHER_SIDE = str.maketrans("RrBb", "BbRr")


def _map(slug: str, name: str, drawing: str) -> Board:
    """`drawing` is Red's half and the middle row. Blue's half is the same, turned about."""
    *half, middle = drawing.split()
    turned = [row[::-1].translate(OTHER_SIDE) for row in reversed(half)]
    return Board(f"campaign-{slug}", name, {"rows": [*half, middle, *turned]})


ALLOTMENT = _map(
    "allotment",
    "The Allotment",
    """
    .........
    .r...R...
    .........
    .........
    ..##..#..
    .o..o..o.
    """,
)
DRILL_YARD = _map(
    "drill-yard",
    "The Drill Yard",
    """
    .........
    ...R...r.
    .........
    .#..#....
    .........
    ..#...#..
    o...o...o
    """,
)
KEEP = _map(
    "keep",
    "The Keep",
    """
    .........
    .r.......
    ....R....
    .........
    .#.#.#.#.
    .o..o..o.
    """,
)
MEAT_MARKET = _map(
    "meat-market",
    "The Meat Market",
    """
    ...........
    ..r..R.....
    ...........
    .##.#.#.##.
    ...........
    ...#...#...
    .o.#.o.#.o.
    """,
)
LABORATORY = _map(
    "laboratory",
    "The Laboratory",
    """
    #.........#
    ....R...r..
    ...........
    ..###......
    .......##..
    .#.........
    .#..#......
    ..o..o..o..
    """,
)
SORTING_OFFICE = _map(
    "sorting-office",
    "The Sorting Office",
    """
    ...........
    .r.........
    .....R.....
    ...#...#...
    ...#...#...
    .o...o...o.
    """,
)
HOARD = _map(
    "hoard",
    "The Hoard",
    """
    ##.......##
    #..r..R...#
    ...........
    ...........
    .#..###..#.
    ...........
    ...#...#...
    .o...o...o.
    """,
)
QUARRY = _map(
    "quarry",
    "The Quarry",
    """
    ##...........
    #...R....r...
    .............
    ......#......
    ..##.......#.
    ..#.....#..##
    ........#....
    #..o..o..o..#
    """,
)
LONG_GALLERY = _map(
    "long-gallery",
    "The Long Gallery",
    """
    .r.........
    ...........
    ...........
    .....R.....
    ...........
    .o#..o..#o.
    """,
)
IMPERIAL_RING = _map(
    "imperial-ring",
    "The Imperial Ring",
    """
    ###.......###
    #..r..R.....#
    #...........#
    .............
    ....##.##....
    ..#.......#..
    ..#.......#..
    .o..#.o.#..o.
    """,
)
