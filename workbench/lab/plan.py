"""A trial as data: which games to play, in what order, and what they have shown so far."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field

from games.balance import Bout, Contest, contests_for
from games.rules.basics import SIDES, Json, Level
from games.rules.registry import rulebook
from games.rules.simulation import play_game
from workbench.lab.counting import Score, Shift

# The contests that the edit alters, all of them, or only those about the tables or about the board.
Scope = Literal["touched", "everything", "tables", "board"]


class Plan(Struct, frozen=True, kw_only=True):
    game: str
    options: Json
    layout: Json
    before: Json
    # None when nothing is being compared.
    after: Json | None = None
    level: Level = "normal"
    # For each contest, under each set of tables.
    games: int
    seed: int
    # Whether every contest was asked for. It is kept so that the run can be repeated.
    everything: bool = False

    def contests(self) -> tuple[dict[str, Contest], dict[str, Contest]]:
        before = contests_for(self.game, self.before, self.options, self.layout)
        return before, contests_for(self.game, self.after, self.options, self.layout) if self.after else {}


class Entry(Struct, kw_only=True):
    """One contest's part in a trial. A detail is None if the contest does not exist under those tables."""

    key: str
    label: str
    detail_before: str | None
    detail_after: str | None
    touched: bool
    before: Score = field(default_factory=Score)
    after: Score = field(default_factory=Score)
    points: Shift = field(default_factory=Shift)
    rounds: Shift = field(default_factory=Shift)

    @property
    def played(self) -> int:
        return max(self.before.games, self.after.games)


def entries_for(plan: Plan, scope: Scope) -> list[Entry]:
    """If the edit touches no contest, all of them are played."""
    before, after = plan.contests()
    entries = []
    for key, contest in (before | after).items():
        old, new = before.get(key), after.get(key)
        if scope != ("tables" if contest.of_board else "board"):
            entries.append(
                Entry(
                    key=key,
                    label=contest.label,
                    detail_before=old.detail if old else None,
                    detail_after=new.detail if new else None,
                    touched=bool(after) and not (old and new and old.bouts == new.bouts),
                )
            )
    touched = [entry for entry in entries if entry.touched]
    return touched if touched and scope == "touched" else entries


def play(plan: Plan, entries: list[Entry]) -> Iterator[None]:
    """Add games to `entries` until the plan is met, yielding after each. Stopping and resuming changes no result."""
    before, after = plan.contests()
    while (entry := min(entries, key=lambda entry: entry.played)).played < plan.games:
        number = entry.played
        old, new = (
            contest.bouts[number % len(contest.bouts)] if (contest := contests.get(entry.key)) else None
            for contests in (before, after)
        )
        seed = f"{plan.seed}:{entry.key}:{number}"
        was = _score(plan, old, seed) if old else None
        # The same setup and seed give the same game, so it need not be played twice.
        now = was if new == old else _score(plan, new, seed) if new else None
        for total, game in ((entry.before, was), (entry.after, now)):
            if game:
                total.add(game)
        if was and now:
            entry.points.add(now.points - was.points)
            entry.rounds.add(now.rounds - was.rounds)
        yield


def _score(plan: Plan, bout: Bout, seed: str) -> Score:
    result = play_game(rulebook(plan.game), bout.setup, dict.fromkeys(SIDES, plan.level), seed)
    return Score.of(result.outcome.winner, bout.side, result.rounds, result.outcome.by_objective)
