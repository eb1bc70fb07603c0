"""Says in words what a correction or another act does to a season, by comparing it before and after."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Q

from leagues.models import Fixture, Season
from leagues.queries.pairings import proposed, round_in_review
from leagues.queries.standings import Standings
from teams.models import LedgerEntry, Result, Team

MOST_LISTED = 8


class Snapshot:
    def __init__(self, season: Season) -> None:
        standings = Standings(season)
        self.format, self.stage = season.format, season.stage
        self.names = {pk: entry.name for pk, entry in standings.entries.items()}
        self.ranks = {line.entry: line.rank for line in standings.lines}
        self.points = {line.entry: line.points for line in standings.lines}
        self.begun = bool(standings.games or standings.adjustments)
        self.champions = sorted(entry.name for entry in standings.entries.values() if entry.champion)
        scheduled = season.fixtures.exclude(round=None).select_related("round", "blue__team", "red__team", "match")
        self.fixtures = list(scheduled)
        self.to_play = [_label(fixture) for fixture in self.fixtures if fixture.unplayed and not season.finished]
        live = season.fixtures.filter(match__status="live").select_related("blue__team", "red__team")
        self.live = {fixture.match_id: str(fixture) for fixture in live}
        self.reports = {report.pk: str(report) for report in season.reports.select_related("blue__team", "red__team")}
        self.deadlines = {
            round.name: season.league.local_time(round.deadline) if round.deadline else ""
            for round in season.rounds.all()
        }
        review = round_in_review(season)
        self.proposal = [str(pairing) for pairing in proposed(review)] if review else []


def consequences(before: Snapshot, after: Snapshot, result: Result) -> list[str]:
    return [
        *_table(before, after),
        *_schedule(before, after),
        *_standing(before, after, result),
        *_title(before, after),
    ]


def act_consequences(before: Snapshot, after: Snapshot) -> list[str]:
    """What an act does beyond what its lines in the log say."""
    return [
        *_points(before, after),
        *(_table(before, after) if before.begun and after.begun else []),
        *_schedule(before, after),
        *_interruptions(before, after),
        *_deadlines(before, after),
        *(_title(before, after) if after.stage != Season.Stage.FINISHED else []),
    ]


def _listed(items: Sequence[str], between: str = ", ") -> str:
    more = f", and {len(items) - MOST_LISTED:,} more" if len(items) > MOST_LISTED else ""
    return between.join(items[:MOST_LISTED]) + more


def _points(before: Snapshot, after: Snapshot) -> Iterator[str]:
    changes = [
        f"{after.names[pk]} from {before.points[pk]} to {points}"
        for pk, points in after.points.items()
        if before.points.get(pk, points) != points
    ]
    if changes and after.format != Season.Format.KNOCKOUT:
        yield f"Points: {_listed(changes)}."


def _interruptions(before: Snapshot, after: Snapshot) -> Iterator[str]:
    if stopped := [game for match, game in before.live.items() if match not in after.live]:
        yield f"Stopped while being played online, and cannot be resumed: {_listed(stopped)}."
    if dropped := [game for report, game in before.reports.items() if report not in after.reports]:
        yield f"Players’ reports that no longer wait: {_listed(dropped)}."


def _deadlines(before: Snapshot, after: Snapshot) -> Iterator[str]:
    moved = [
        f"{round} is due {due}" if due else f"{round} has none"
        for round, due in after.deadlines.items()
        if due != before.deadlines.get(round, "")
    ]
    if moved:
        yield f"Deadlines: {_listed(moved, '; ')}."


def _label(fixture: Fixture) -> str:
    return f"{fixture} ({fixture.round})"


def _table(before: Snapshot, after: Snapshot) -> Iterator[str]:
    moves = [
        f"{after.names[pk]} from {ordinal(before.ranks[pk])} to {ordinal(rank)}"
        for pk, rank in after.ranks.items()
        if before.ranks.get(pk, rank) != rank
    ]
    if moves and after.format != Season.Format.KNOCKOUT:
        yield f"The table changes: {_listed(moves)}."


def _schedule(before: Snapshot, after: Snapshot) -> Iterator[str]:
    kept = set(before.to_play) & set(after.to_play)
    if gone := [game for game in before.to_play if game not in kept]:
        yield f"No longer to be played: {_listed(gone)}."
    if new := [game for game in after.to_play if game not in kept]:
        yield f"To be played: {_listed(new)}."
    if after.proposal and after.proposal != before.proposal:
        yield f"For you to review: {_listed(after.proposal)}."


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
    if after.format == Season.Format.SWISS and any(_begun(game) for game in later if game not in begun):
        yield "Swiss rounds that have begun stay as they are. Any still to come use the corrected table."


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


def money_since(season: Season, mark: int) -> list[MoneyChange]:
    """How the balances that the season can reach have moved since that ledger mark. New teams are left out."""
    reached = Q(result__circuit=season.circuit_id) | Q(team__in=season.entries.values("team"))
    changes: dict[int, MoneyChange] = {}
    for row in LedgerEntry.objects.filter(reached, pk__gt=mark).select_related("team"):
        before = changes[row.team_id].before if row.team_id in changes else row.balance - row.amount
        changes[row.team_id] = MoneyChange(row.team, before, row.balance)
    new = set(Team.objects.filter(pk__in=changes).exclude(ledger__pk__lte=mark).values_list("pk", flat=True))
    return [change for pk, change in sorted(changes.items()) if change.amount and pk not in new]


class Preview(NamedTuple):
    """What an act would do. Sending `digest` back with the act makes sure that it does just this."""

    log: list[str]
    money: list[MoneyChange]
    consequences: list[str]
    digest: str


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
