"""How the levels differ. Weights are in steps: 1.0 is worth as much as being one step nearer to a counter's goal."""

from msgspec import Struct

from games.rules.basics import Level


class Style(Struct, frozen=True, kw_only=True):
    # The most that chance adds to a square's value.
    noise: float
    # Whether it picks targets by what they threaten and how near to death they are.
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
    # Whether it stands on a flag square to keep the enemy off it.
    blocks: bool = False
    # Whether it goes after enemies that are near its orb carriers.
    escorts: bool = False
    # Whether the runners' support turns back to stop an enemy who is winning the race.
    recalls: bool = False
    # For each step that the enemy, or it, could carry a flag next turn.
    foresight: float = 0
    ambition: float = 0


STYLES: dict[Level, Style] = {
    "easy": Style(noise=3, aims=False, relay=1, runners=0.5, guards=0.17, aggression=0.3, caution=0, detour=0),
    "normal": Style(noise=0.6, aims=True, relay=4, runners=0.34, guards=0.34, aggression=0.6, caution=0.1, detour=1),
    "hard": Style(
        noise=0.1,
        aims=True,
        relay=6,
        runners=0.34,
        guards=0.34,
        aggression=0.5,
        caution=0.2,
        detour=2,
        blocks=True,
        escorts=True,
        recalls=True,
        foresight=0.7,
        ambition=0.3,
    ),
}
