"""The next Swiss round: how it would be paired, and the pairings that await review."""

from hashlib import sha256
from typing import NamedTuple

from leagues.maths.games import Pair
from leagues.maths.swiss import pair_round
from leagues.models import Entry, Round, Season
from leagues.queries.standings import Standings


class Pairing(NamedTuple):
    blue: Entry
    # None for a bye.
    red: Entry | None

    def __str__(self) -> str:
        return f"{self.blue} v {self.red}" if self.red else f"{self.blue} has a bye"


def swiss_pairs(standings: Standings, round: Round) -> list[Pair] | None:
    points = {line.entry: line.points for line in standings.contenders()}
    rounds_after = standings.season.rounds.filter(number__gt=round.number, knockout=False).count()
    return pair_round(points, standings.games, standings.byes, rounds_after) if len(points) > 1 else None


def pairing_basis(standings: Standings) -> str:
    """A digest of all that a pairing depends on."""
    table = [(line.entry, line.points) for line in standings.contenders()]
    games = [(game.blue, game.red, game.winner) for game in standings.games]
    return sha256(repr((table, games)).encode()).hexdigest()[:16]


def round_in_review(season: Season) -> Round | None:
    if season.stage != Season.Stage.TABLE or not season.review_pairings or season.fixtures.unplayed().exists():
        return None
    upcoming = season.rounds.filter(fixtures=None).first()
    return upcoming if upcoming and upcoming.proposal else None


def proposed(round: Round) -> list[Pairing]:
    """For organisers' eyes only."""
    entries = round.season.entries.select_related("team").in_bulk()
    return [Pairing(entries[blue], entries.get(red)) for blue, red in round.proposal]
