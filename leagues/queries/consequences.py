"""Says in words what a correction did to a season, by comparing it before and after."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from leagues.models import Fixture, Season
from leagues.queries.standings import Standings
from teams.models import Result, Team

MOST_MOVES = 8


class Snapshot:
    def __init__(self, season: Season) -> None:
        standings = Standings(season)
        self.format, self.stage = season.format, season.stage
        self.names = {pk: entry.name for pk, entry in standings.entries.items()}
        self.ranks = {line.entry: line.rank for line in standings.lines}
        self.champions = sorted(entry.name for entry in standings.entries.values() if entry.champion)
        scheduled = season.fixtures.exclude(round=None).select_related("round", "blue__team", "red__team", "match")
        self.fixtures = list(scheduled)
        self.to_play = {_label(fixture) for fixture in self.fixtures if fixture.unplayed and not season.finished}


def consequences(before: Snapshot, after: Snapshot, result: Result) -> list[str]:
    return [
        *_table(before, after),
        *_schedule(before, after),
        *_standing(before, after, result),
        *_title(before, after),
    ]


def _label(fixture: Fixture) -> str:
    return f"{fixture} ({fixture.round})"


def _table(before: Snapshot, after: Snapshot) -> Iterator[str]:
    moves = [
        f"{after.names[pk]} from {ordinal(before.ranks[pk])} to {ordinal(rank)}"
        for pk, rank in after.ranks.items()
        if before.ranks.get(pk, rank) != rank
    ]
    if moves and after.format != Season.Format.KNOCKOUT:
        more = f", and {len(moves) - MOST_MOVES} more" if len(moves) > MOST_MOVES else ""
        yield f"The table changes: {', '.join(moves[:MOST_MOVES])}{more}."


def _schedule(before: Snapshot, after: Snapshot) -> Iterator[str]:
    if gone := sorted(before.to_play - after.to_play):
        yield f"No longer to be played: {', '.join(gone)}."
    if new := sorted(after.to_play - before.to_play):
        yield f"To be played: {', '.join(new)}."


def _standing(before: Snapshot, after: Snapshot, result: Result) -> Iterator[str]:
    """What stays as it is, though an organiser might expect it to follow."""
    corrected = next((fixture for fixture in after.fixtures if fixture.result_id == result.pk), None)
    round = corrected.round if corrected else None
    later = [game for game in after.fixtures if game.round and (round is None or game.round.number > round.number)]
    begun = [game for game in later if game.round and game.round.knockout and _begun(game)]
    if corrected and round and round.knockout:
        slot, number = corrected.slot, round.number
        onward = [game for game in begun if game.round and game.slot == slot >> (game.round.number - number)]
        if onward:
            games = ", ".join(map(_label, onward))
            yield f"Already played, so it stands: {games}. To put the right team there, void it too."
        return
    if begun and after.format != Season.Format.KNOCKOUT:
        yield "The play-offs have begun, so their teams and seeding stay as they are."
    if after.format == Season.Format.SWISS and any(game.round and not game.round.knockout for game in later):
        yield "Swiss rounds that are already paired stay as they are. Any still to come use the corrected table."


def _begun(fixture: Fixture) -> bool:
    return not fixture.called_off and bool(fixture.result_id or fixture.live)


def _title(before: Snapshot, after: Snapshot) -> Iterator[str]:
    finished = Season.Stage.FINISHED
    if before.stage == finished != after.stage:
        yield "The season opens again, and has no champion until it is played out."
    elif before.champions != after.champions:
        yield f"The title goes to {' and '.join(after.champions)}." if after.champions else "Nobody holds the title."
    if before.stage == Season.Stage.KNOCKOUT and after.stage == Season.Stage.TABLE:
        yield "The play-offs are drawn again once the table is complete."


class MoneyChange(NamedTuple):
    team: Team
    before: int
    after: int

    @property
    def amount(self) -> int:
        return self.after - self.before


class Effect(NamedTuple):
    """What a correction does. With `changed` false, the result already said this."""

    changed: bool
    verdict: str
    money: list[MoneyChange]
    consequences: list[str]

    @property
    def digest(self) -> str:
        seen = [(change.team.pk, change.amount) for change in self.money], self.consequences
        return sha256(repr(seen).encode()).hexdigest()[:16]
