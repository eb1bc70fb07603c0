"""What a crest is built from. Drawings are SVG paths on a square from 0 to 100.

Crests are stored by these keys, so a key may be added and never removed. A round or square outline, blue and red are
left out on purpose: they belong to the two sides of a match.
"""

from typing import NamedTuple


class Part(NamedTuple):
    name: str
    # A path, or a colour.
    art: str
    # An emblem's features, drawn over it in lines.
    lines: str = ""


SHAPES = {
    "shield": Part("Shield", "M12 8h76v42c0 22-16 36-38 45C28 86 12 72 12 50z"),
    "pennant": Part("Pennant", "M15 5h70v90L50 79 15 95z"),
    "hexagon": Part("Hexagon", "M50 4l41 22v48L50 96 9 74V26z"),
    "diamond": Part("Diamond", "M50 3Q77 23 97 50 77 77 50 97 23 77 3 50 23 23 50 3z"),
    "tower": Part("Tower", "M13 6h18v10h10V6h18v10h10V6h18v66L50 95 13 72z"),
    "badge": Part("Badge", "M50 4Q66 16 83 9l10 14q-8 12-4 30Q92 82 50 96 8 82 11 53q4-18-4-30L17 9q17 7 33-5z"),
    "burst": Part("Burst", "M50 3l14 13 19 1 1 19 13 14-13 14-1 19-19 1-14 13-14-13-19-1-1-19L3 50l13-14 1-19 19-1z"),
}

PATTERNS = {
    "plain": Part("Plain", ""),
    "halves": Part("Halves", "M50 0h50v100H50z"),
    "quarters": Part("Quarters", "M50 0h50v48H0v52h50z"),
    "sash": Part("Sash", "M0 0h22l78 78v22H78L0 22z"),
    "chevron": Part("Chevron", "M0 78l50-40 50 40v30L50 68 0 108z"),
    "stripes": Part("Stripes", "M23 0h11v100H23zM44.5 0h11v100h-11zM66 0h11v100H66z"),
    "waves": Part("Waves", "M0 56q12-12 25 0t25 0 25 0 25 0v44H0z"),
    "rays": Part("Rays", "M50 48 30 0h40zl50-20v40zl20 52H30zL0 68V28z"),
    "checks": Part("Checks", "M0 0h25v100H0zM50 0h25v100H50zM0 25h100v25H0zM0 75h100v25H0z"),
}

EMBLEMS = {
    "skull": Part(
        "Skull",
        "M50 26c14 0 22 9 22 20 0 8-4 12-9 15v10H37V61c-5-3-9-7-9-15 0-11 8-20 22-20z",
        "M41 44a3 3.5 0 1 0 .1 0M59 44a3 3.5 0 1 0 .1 0M41 47v1M59 47v1M50 56v1M46 65v6M54 65v6",
    ),
    "star": Part("Star", "M50 23l7.5 16.5 18 2-13.5 12 4 18-16-9.5-16 9.5 4-18-13.5-12 18-2z"),
    "bolt": Part("Lightning", "M59 22 31 53h15l-5 23 28-33H54z"),
    "crown": Part("Crown", "M26 34l13 12 11-18 11 18 13-12-5 33H31z", "M31 59h38"),
    "flame": Part(
        "Flame",
        "M49 22c12 7 13 17 11 24q5-2 6-8c9 16 4 35-16 35S26 55 35 42q1 5 5 6c-1-10 10-14 9-26z",
        "M50 55c-8 7-6 12 0 12s8-5 0-12",
    ),
    "sword": Part("Sword", "M50 19l7 10v26h11v8H54v7a6 6 0 1 1-8 0v-7H32v-8h11V29z", "M50 33v21"),
    "wolf": Part(
        "Wolf", "M29 25l15 11h12l15-11v21l5 8-15 8-6 12H45l-6-12-15-8 5-8z", "M38 47l6 4M62 47l-6 4M47 65h6l-3 3z"
    ),
    "heart": Part("Heart", "M50 73C12 48 33 15 50 37c17-22 38 11 0 36z"),
    "cog": Part(
        "Cog",
        "M44 24h12l1 8 4 2 7-3 6 10-6 5v5l6 5-6 10-7-3-4 2-1 8H44l-1-8-4-2-7 3-6-10 6-5v-5l-6-5 6-10 7 3 4-2z",
        "M50 41a7.5 7.5 0 1 0 .1 0",
    ),
    "moon": Part("Moon", "M55 25a24 24 0 1 0 19 33 19 19 0 0 1-19-33z"),
    "castle": Part("Castle", "M31 27h9v7h6v-7h8v7h6v-7h9v15l-5 4 3 25H33l3-25-5-4z", "M45 70V60q5-8 10 0v10"),
    "eye": Part("Eye", "M22 49q28-34 56 0-28 34-56 0z", "M50 39a10 10 0 1 0 .1 0M50 47a2 2 0 1 0 .1 0"),
    "rocket": Part(
        "Rocket",
        "M50 20q14 12 12 32l9 10v9l-14-6-7 11-7-11-14 6v-9l9-10q-2-20 12-32z",
        "M50 37a4.5 4.5 0 1 0 .1 0M43 64h14",
    ),
    "leaf": Part("Leaf", "M71 26c3 30-10 48-34 40C23 42 44 27 71 26z", "M29 73l29-33M44 56V45M46 55h11"),
    "bone": Part("Bone", "M54 38a8.5 8.5 0 1 1 14-7 8.5 8.5 0 1 1-7 14L46 60a8.5 8.5 0 1 1-14 7 8.5 8.5 0 1 1 7-14z"),
    "anchor": Part(
        "Anchor",
        "M46 35a7 7 0 1 1 8 0v3h9v7h-9v19q8-1 11-7l-4-3 13-5Q75 70 50 75 25 70 26 49l13 5-4 3q3 6 11 7V45h-9v-7h9z",
    ),
}

COLOURS = {
    "ink": Part("Ink", "#37312b"),
    "slate": Part("Slate", "#6d7470"),
    "plum": Part("Plum", "#73407c"),
    "forest": Part("Forest", "#2f6b3f"),
    "teal": Part("Teal", "#1f8f86"),
    "umber": Part("Umber", "#805630"),
    "orange": Part("Orange", "#ec8b2c"),
    "gold": Part("Gold", "#f4c63f"),
    "lime": Part("Lime", "#aed160"),
    "pink": Part("Pink", "#f1a4c0"),
    "lilac": Part("Lilac", "#c3abe6"),
    "cream": Part("Cream", "#fffbf1"),
}
# Lines on these are drawn in a light colour.
DARK_COLOURS = ("ink", "slate", "plum", "forest", "umber")

# Each field of a crest, with what it may be.
CHOICES = {
    "shape": SHAPES,
    "pattern": PATTERNS,
    "colour": COLOURS,
    "pattern_colour": COLOURS,
    "emblem": EMBLEMS,
    "emblem_colour": COLOURS,
}
