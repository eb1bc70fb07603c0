"""A league's all-time table. It lists players, since their teams may be new each season."""

from dataclasses import dataclass, field

from accounts.models import User
from core.names import name_key
from leagues.maths.standings import Line
from leagues.models import Entry, League
from players.maths import elo
from players.queries.seasons import summary_of

# A player's id, or the name of a team that has no account behind it.
Who = int | str


@dataclass
class Career:
    """One player's seasons in a league, added up."""

    # The latest of their entries, whose team's name stands for them if they have no account.
    entry: Entry
    rank: int = 0
    seasons: set[int] = field(default_factory=set)
    titles: int = 0
    hundredths: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    # Their rating after each of their games in this league.
    history: list[int] = field(default_factory=list)

    @property
    def player(self) -> User | None:
        return self.entry.team.owner

    @property
    def name(self) -> str:
        return self.player.username if self.player else self.entry.name

    @property
    def season_count(self) -> int:
        return len(self.seasons)

    @property
    def points(self) -> float:
        return self.hundredths / 100

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def rating(self) -> int | None:
        return self.history[-1] if self.history else None

    def add(self, entry: Entry, line: Line) -> None:
        self.entry = entry
        self.seasons.add(entry.season_id)
        self.titles += entry.champion
        self.hundredths += line.hundredths + line.adjustment
        self.wins += line.wins
        self.draws += line.draws
        self.losses += line.losses


def all_time_table(league: League) -> list[Career]:
    """By points, then titles, then wins. A season counts for a player once they have a game or a title in it."""
    summaries = [summary_of(season) for season in league.seasons.select_related("circuit").order_by("number")]
    entries = {entry.pk: entry for entry in Entry.objects.filter(season__league=league).select_related("team__owner")}
    who = {pk: entry.team.owner_id or name_key(entry.name) for pk, entry in entries.items()}
    careers: dict[Who, Career] = {}
    for summary in summaries:
        for line in summary.lines:
            entry = entries.get(line.entry)
            if entry and (line.played or line.points or entry.champion):
                careers.setdefault(who[entry.pk], Career(entry)).add(entry, line)
    games = [(who.get(game.blue), who.get(game.red), game.winner) for summary in summaries for game in summary.played]
    histories = elo.histories(game for game in games if game[0] != game[1])
    for key, career in careers.items():
        career.history = histories.get(key, [])
    return _ranked(list(careers.values()))


def _ranked(careers: list[Career]) -> list[Career]:
    def merit(career: Career) -> tuple[int, int, int]:
        return -career.hundredths, -career.titles, -career.wins

    careers.sort(key=lambda career: (merit(career), name_key(career.name)))
    ranks: dict[tuple[int, int, int], int] = {}
    for place, career in enumerate(careers, 1):
        career.rank = ranks.setdefault(merit(career), place)
    return careers
