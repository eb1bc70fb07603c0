"""How the levels differ. Weights are in steps: 1.0 is worth as much as being one step nearer to a counter's goal."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.rules.arena.setup import Mode, Setup
from games.rules.basics import Level


class Style(Struct, frozen=True, kw_only=True):
    # The most that chance adds to a square's value.
    noise: float
    # The same for its line-up and its first rounds, so that no two games open alike.
    opening: float = 2.5
    # Whether each counter lines up for its own part in the plan, rather than for the nearest objective.
    deploys: bool = False
    # Whether it picks targets by what they threaten and how near to death they are. Any level shoots a carrier first.
    aims: bool
    # The most counters that hold the flag in one turn.
    relay: int
    # The shares of the team that run for the objective and that stay home. The rest support the runners.
    runners: float
    guards: float
    # For each HP that a counter can expect to take off an enemy, or to lose.
    aggression: float
    caution: float
    # The steps that it will walk to keep out of one square around an enemy.
    detour: int
    # Whether it goes out of its way to stop the enemy's carriers.
    chases: bool = True
    # Whether it stands on a flag square to keep the enemy off it.
    blocks: bool = False
    # Whether it goes after enemies that are near its orb carriers.
    escorts: bool = False
    # Whether the runners' support turns back to stop an enemy who is winning the race.
    recalls: bool = False
    # Whether that support turns back for any enemy with the flag.
    ambush: bool = False
    # Under orb points, for standing on the centre square, which keeps the enemy off the orbs that return there.
    centre: float = 0
    # And how much further it will walk to wait there than to chase a carrier or a loose orb.
    waiting: float = 3
    # And whether it sends a counter to stand on the enemy's base while they carry an orb, so that they cannot bank.
    besieges: bool = False
    # For each step that the enemy, or it, could carry a flag next turn.
    foresight: float = 0
    ambition: float = 0
    # Whether its search goes over its counters a second time when it moves last, and so has no reply to work out.
    looks_twice: bool = False

    def opening_in(self, mode: Mode) -> float:
        """A step lost in the race for the first orbs costs more than one lost on the way to a flag."""
        return self.opening if mode == "flag" else self.opening * 0.4


EASY = Style(noise=2.5, aims=False, relay=1, runners=0.5, guards=0.5, aggression=0.4, caution=0, detour=0)
NORMAL = Style(noise=0.6, aims=True, relay=4, runners=0.34, guards=0.34, aggression=0.55, caution=0.18, detour=2)
# All of `hard` except its foresight, which takes most of its time.
SHREWD = replace(NORMAL, noise=0.1, relay=6, aggression=0.45, caution=0.28, blocks=True, escorts=True, recalls=True)
HARD = replace(SHREWD, foresight=0.7, ambition=0.3)

# The expert lines up, shoots and makes its first draft of a turn in this style. `search.py` does the rest.
EXPERT = replace(HARD, opening=1.5, centre=4, deploys=True)
# A held flag is easier to defend than to bring home, so two careful experts would often stall.
BOLD_EXPERT = replace(EXPERT, runners=0.5, aggression=0.9, caution=0.12, foresight=1.5, looks_twice=True)
STYLES: dict[Level, Style] = {"easy": EASY, "normal": NORMAL, "hard": HARD, "expert": EXPERT}
EXPECTED_REPLY = replace(SHREWD, noise=0, opening=0)

# Two one-sided ways to play, which balanced play should beat. They still shoot at whatever they can see.
RUSH = replace(NORMAL, runners=1, guards=0, aggression=0, caution=0, chases=False)
TURTLE = replace(NORMAL, guards=1)


def style_for(level: Level, setup: Setup) -> Style:
    return BOLD_EXPERT if level == "expert" and setup.flag_must_be_held else STYLES[level]


def drafting_styles(random: Random) -> Iterator[Style]:
    """Other ways in which the expert thinks of playing a turn, without end."""
    while True:
        yield replace(
            SHREWD,
            noise=random.choice((0.1, 0.6, 2)),
            opening=0.3,
            runners=random.choice((0.17, 0.34, 0.67)),
            guards=random.choice((0, 0.17, 0.34, 0.5, 0.67)),
            aggression=random.choice((0.1, 0.45, 1, 2)),
            caution=random.choice((0.05, 0.3, 0.8, 1.5)),
            detour=random.choice((0, 2, 4)),
            centre=random.choice((0, 4)),
            waiting=random.choice((0, 5, 20)),
            besieges=random.random() < 0.5,
            chases=random.random() < 0.7,
            blocks=random.random() < 0.5,
            escorts=random.random() < 0.5,
            recalls=random.random() < 0.5,
            ambush=random.random() < 0.5,
        )
