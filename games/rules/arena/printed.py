"""The tables, maps and defaults that The Arena ships with."""

from games.rules.basics import Side
from games.rules.gear import Counter, Kit, Roster, Weapon

ORBS = 3
ROUND_LIMIT = 30

BARE_HANDS = Weapon(slug="", name="bare hands", kind="hand", price=0, strength=1)

WEAPONS = (
    Weapon(slug="pistol", name="Pistol", kind="gun", price=40, strength=3, range=5),
    Weapon(slug="plasma-pistol", name="Plasma Pistol", kind="gun", price=80, strength=5, range=4),
    Weapon(slug="rifle", name="Rifle", kind="gun", price=90, strength=4, range=6),
    Weapon(slug="plasma-gun", name="Plasma Gun", kind="gun", price=120, strength=5, range=5),
    Weapon(slug="automatic", name="Automatic", kind="gun", price=150, strength=4, range=8),
    Weapon(
        slug="sniper", name="Sniper", kind="gun", price=190, strength=6, range=12, special="accuracy", accuracy_bonus=1
    ),
    Weapon(
        slug="bazooka",
        name="Bazooka",
        kind="gun",
        price=200,
        strength=6,
        range=8,
        special="splash",
        splash_radius=2,
        splash_roll=4,
        splash_reduction=2,
    ),
    Weapon(slug="ray-gun", name="Ray-gun", kind="gun", price=250, strength=6, range=12, special="sure_hit"),
    Weapon(slug="cudgel", name="Cudgel", kind="hand", price=10, strength=2),
    Weapon(slug="sword", name="Sword", kind="hand", price=30, strength=3, defence=3),
    Weapon(slug="chainsaw", name="Chainsaw", kind="hand", price=60, strength=5, defence=2),
)

MARINES = Roster(
    "marines",
    "Marines",
    (
        Counter("Little Joe", hp=25, speed=4, accuracy=4, combat=2),
        Counter("Dread Ice", hp=25, speed=4, accuracy=5, combat=2),
        Counter("Sticky Waho", hp=20, speed=5, accuracy=3, combat=2),
        Counter("Sarge O’Han", hp=30, speed=3, accuracy=5, combat=4),
        Counter("Ol’ Mute Dre", hp=35, speed=2, accuracy=4, combat=5),
        Counter("Constant H", hp=30, speed=3, accuracy=5, combat=4),
    ),
)
ZOMBIES = Roster(
    "zombies",
    "Zombies",
    (
        Counter("John Zombie", hp=25, speed=4, accuracy=3, combat=4),
        Counter("Rex Zombie", hp=20, speed=4, accuracy=4, combat=4),
        Counter("Kai Zombie", hp=30, speed=3, accuracy=4, combat=5),
        Counter("Wanda Brain", hp=15, speed=5, accuracy=4, combat=3),
        Counter("Hungry Tim", hp=35, speed=2, accuracy=3, combat=6),
        Counter("GI Undead", hp=30, speed=3, accuracy=5, combat=4),
    ),
)
ROSTERS: dict[Side, Roster] = {"blue": MARINES, "red": ZOMBIES}

KITS = (
    Kit(
        "all-rounder",
        "All-rounder",
        "A gun for every counter, and something to swing for most of them.",
        ("pistol",) * 6 + ("sword",) * 3 + ("cudgel",) * 2,
    ),
    Kit(
        "close-quarters",
        "Close quarters",
        "Fewer weapons that hit harder, for a team that likes to get near.",
        ("plasma-pistol", "plasma-pistol", "pistol", "chainsaw", "sword", "sword", "sword"),
    ),
)

COLOSSEUM = (
    "........o......#.....",
    "...b.#......#..#.o...",
    ".....#....###........",
    ".##..#........o..#.R.",
    ".#...#...........#...",
    ".#.......###.#...#...",
    ".......#..o..#.......",
    "...#...#.###.......#.",
    "...#...........#...#.",
    ".B.#..o........#..##.",
    "........###....#.....",
    "...o.#..#......#.r...",
    ".....#......o........",
)
PIT = (
    ".........#.....",
    ".......###.#...",
    ".b.....o..o#...",
    "...#....#.##.R.",
    "......#.#......",
    "....###o###....",
    "......#.#......",
    ".B.##.#....#...",
    "...#o..o.....r.",
    "...#.###.......",
    ".....#.........",
)
SANDS = (
    "..........o......",
    "......b.#........",
    "............#....",
    "..#...#....o..#..",
    ".......#.#.......",
    ".B.#....o....#.R.",
    ".......#.#.......",
    "..#..o....#...#..",
    "....#............",
    "........#.r......",
    "......o..........",
)
GATES = (
    ".............",
    ".......B.....",
    ".b...........",
    "....##.##....",
    "..........o..",
    ".o...........",
    ".............",
    "..###.o.###..",
    ".............",
    "...........o.",
    "..o..........",
    "....##.##....",
    "...........r.",
    ".....R.......",
    ".............",
)
