"""What the matches played on this site say about weapons and boards."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, F, QuerySet

from games.models import Board, Weapon
from games.rules.basics import other
from games.rules.registry import rulebook
from matches.models import Match, Seat
from teams.models import Equipment
from workbench.lab.counting import Estimate, Score

MOST_MATCHES = 2000


@dataclass(frozen=True)
class Record:
    """How one weapon, or Blue on one board, has fared."""

    slug: str
    name: str
    games: int
    share: Estimate | None
    # Whether it is clear of an even share, allowing for how many records are being looked at.
    clear: bool
    bought: int = 0
    fielded: int = 0


@dataclass(frozen=True)
class Evidence:
    matches: int
    weapons: list[Record]
    boards: list[Record]

    @property
    def bought(self) -> int:
        return sum(record.bought for record in self.weapons)

    @property
    def unbought(self) -> list[str]:
        return [record.name for record in self.weapons if not (record.bought or record.fielded)]


def evidence_for(game: str, computers: bool = False) -> Evidence:
    """From the latest finished matches in which someone moved, and only those between people unless `computers`."""
    matches = Match.objects.filter(game=game, kind=Match.Kind.ORDINARY, status=Match.Status.FINISHED, seq__gt=1)
    if not computers:
        matches = matches.exclude(seats__team__computer__gt="")
    latest = matches.order_by("-pk")[:MOST_MATCHES]
    played = {pk: (winner, options) for pk, winner, options in latest.values_list("pk", "winner", "options")}
    boards: dict[str, Score] = defaultdict(Score)
    for winner, options in played.values():
        boards[options[rulebook(game).board_word]].add(Score.of(winner, "blue"))
    winners = {pk: winner for pk, (winner, _) in played.items()}
    seats = Seat.objects.filter(match__in=latest.values("pk"))
    return Evidence(len(played), _weapons(game, seats, winners, computers), _boards(game, boards))


def _weapons(game: str, seats: QuerySet[Seat], winners: dict[int, str], computers: bool) -> list[Record]:
    weapons = list(Weapon.objects.filter(game=game))
    purchases = Equipment.objects.filter(returned_at=None, **({} if computers else {"team__computer": ""}))
    bought = dict(purchases.order_by().values_list("weapon").annotate(Count("pk")))
    owned = Equipment.objects.filter(team__in=seats.values("team")).values_list("pk", "weapon", "returned_at")
    items = {pk: (weapon, returned) for pk, weapon, returned in owned}
    carried = {
        (match, side): {
            weapon
            for weapon, returned in (items[item] for gear in loadout for item in gear if item in items)
            if not returned or returned > started
        }
        for match, side, loadout, started in seats.values_list("match", "side", "loadout", F("match__started_at"))
        if match in winners
    }
    fielded = Counter(weapon for held in carried.values() for weapon in held)
    scores: dict[int, Score] = defaultdict(Score)
    for (match, side), held in carried.items():
        # A weapon that both sides carry wins one and loses one, which says nothing.
        for weapon in held - carried.get((match, other(side)), set()):
            scores[weapon].add(Score.of(winners[match], side))
    return [
        _record(w.slug, w.name, scores.get(w.pk), len(scores), bought=bought.get(w.pk, 0), fielded=fielded[w.pk])
        for w in weapons
    ]


def _boards(game: str, scores: dict[str, Score]) -> list[Record]:
    names = {board.slug: board.name for board in rulebook(game).boards}
    names |= dict(Board.objects.filter(game=game, slug__in=scores).values_list("slug", "name"))
    return [_record(slug, name, scores.get(slug), len(scores)) for slug, name in names.items()]


def _record(slug: str, name: str, score: Score | None, comparisons: int, **counts: int) -> Record:
    if score is None:
        return Record(slug, name, 0, None, False, **counts)
    return Record(slug, name, score.games, score.share(), score.share(comparisons).excludes(0.5), **counts)
