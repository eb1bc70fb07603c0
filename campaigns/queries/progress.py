"""Where a campaign stands. Nothing of it is stored, so it cannot disagree with the results of its bouts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.templatetags.static import static

from campaigns.models import Campaign
from games.ladder import Opponent, ladder_of
from games.rules.basics import Side
from games.rules.gear import GearTables, Weapon
from games.rules.registry import rulebook
from matches.models import Match
from matches.queries.results import standing_winner

PLAYER_SIDE: Side = "blue"
COMPUTER_SIDE: Side = "red"
MOST_STARS = 3
# An opponent who has been beaten puts up this part of their purse again.
REMATCH_SHARE = 4


class Carried(NamedTuple):
    weapon: Weapon
    number: int
    # No opponent lower on the ladder has one.
    new: bool


@dataclass(frozen=True)
class Rung:
    game: str
    number: int
    opponent: Opponent
    kit: list[Carried]
    # "beaten", "next" or "locked".
    status: str
    # Those before the first win.
    losses: int

    @property
    def stars(self) -> int:
        """What the first win earned, or would earn now. Each loss before it costs one, but never the last."""
        return max(MOST_STARS - self.losses, 1)

    @property
    def prize(self) -> int:
        return self.opponent.purse // REMATCH_SHARE if self.status == "beaten" else self.opponent.purse

    @property
    def portrait(self) -> str:
        return static(f"skins/{self.game}/ladder/{self.opponent.slug}.svg")


@dataclass(frozen=True)
class Progress:
    rungs: list[Rung]
    # Oldest first.
    bouts: Sequence[Match] = ()

    @property
    def next(self) -> Rung | None:
        """None once the campaign is won."""
        return next((rung for rung in self.rungs if rung.status == "next"), None)

    @property
    def beaten(self) -> list[Rung]:
        return [rung for rung in self.rungs if rung.status == "beaten"]

    @property
    def stars(self) -> int:
        return sum(rung.stars for rung in self.beaten)

    @property
    def most_stars(self) -> int:
        return MOST_STARS * len(self.rungs)

    @property
    def live(self) -> Match | None:
        return next((bout for bout in self.bouts if bout.status == Match.Status.LIVE), None)

    @property
    def in_hand(self) -> Rung | None:
        """Whom the player is fighting, or else is to fight next."""
        return self.rung(self.live.about) if self.live else self.next

    def rung(self, slug: str) -> Rung | None:
        return next((rung for rung in self.rungs if rung.opponent.slug == slug), None)

    def first_win(self, rung: Rung) -> Match | None:
        wins = (bout for bout in self.bouts if standing_winner(bout) == PLAYER_SIDE)
        return next((bout for bout in wins if bout.about == rung.opponent.slug), None)


def progress_of(campaign: Campaign) -> Progress:
    matches = Match.objects.filter(circuit=campaign.circuit).select_related("result")
    bouts = list(matches.defer("state", "undo").order_by("pk"))
    return Progress(_rungs(campaign.team.game, campaign.team.gear_tables(), bouts), bouts)


def fresh_ladder(game: str) -> Progress:
    """What a new campaign would face."""
    return Progress(_rungs(game, GearTables.of(rulebook(game).printed_tables()), []))


def _rungs(game: str, gear: GearTables, bouts: Sequence[Match]) -> list[Rung]:
    beaten: set[str] = set()
    losses: Counter[str] = Counter()
    for bout in bouts:
        winner = standing_winner(bout)
        if winner == PLAYER_SIDE:
            beaten.add(bout.about)
        elif winner == COMPUTER_SIDE and bout.about not in beaten:
            losses[bout.about] += 1
    ladder = ladder_of(game)
    first_unbeaten = next((opponent for opponent in ladder if opponent.slug not in beaten), None)
    rungs = []
    met: set[str] = set()
    for number, opponent in enumerate(ladder, start=1):
        counts = Counter(opponent.kit).items()
        kit = [Carried(weapon, count, slug not in met) for slug, count in counts if (weapon := gear.weapon(slug))]
        met.update(opponent.kit)
        status = "beaten" if opponent.slug in beaten else "next" if opponent is first_unbeaten else "locked"
        rungs.append(Rung(game, number, opponent, kit, status, losses[opponent.slug]))
    return rungs
