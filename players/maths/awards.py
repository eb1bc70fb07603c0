"""A season's awards, from the games that were really played, in order. Teams are known by their entry's id."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from leagues.maths.games import Game
from leagues.maths.standings import MARKS

# An award that more teams would share singles nobody out, and is not given.
MOST_SHARING = 2
SHORTEST_RUN = 2
SMALLEST_UPSET = 2


class Award(NamedTuple):
    kind: str
    name: str
    winners: list[int]
    # Why it was given, as in "14 kills".
    feat: str


def awards(games: Sequence[Game], ranks: Mapping[int, int]) -> list[Award]:
    """`ranks` is each team's place in the table."""
    found = [_deadliest(games), _best_defence(games), _longest_run(games), _biggest_win(games), _upset(games, ranks)]
    return [award for award in found if award and len(award.winners) <= MOST_SHARING]


def _deadliest(games: Sequence[Game]) -> Award | None:
    kills: Counter[int] = Counter()
    for game in games:
        kills[game.blue] += game.blue_kills
        kills[game.red] += game.red_kills
    most = max(kills.values(), default=0)
    if not most:
        return None
    return Award("most_kills", "Deadliest", _scoring(kills, most), f"{most} {'kill' if most == 1 else 'kills'}")


def _best_defence(games: Sequence[Game]) -> Award | None:
    """Only games with kills written down count, and only teams with at least half as many as the busiest."""
    suffered: dict[int, list[int]] = defaultdict(list)
    for game in games:
        if game.blue_kills or game.red_kills:
            suffered[game.blue].append(game.red_kills)
            suffered[game.red].append(game.blue_kills)
    if not suffered:
        return None
    enough = max(map(len, suffered.values())) / 2
    averages = {team: Fraction(sum(each), len(each)) for team, each in suffered.items() if len(each) >= enough}
    least = min(averages.values())
    feat = f"{float(least):.1f} kills suffered a game"
    return Award("best_defence", "Hardest to hurt", _scoring(averages, least), feat)


def _longest_run(games: Sequence[Game]) -> Award | None:
    present: Counter[int] = Counter()
    longest: Counter[int] = Counter()
    for game in games:
        for team, mark in zip((game.blue, game.red), MARKS[game.winner], strict=True):
            present[team] = present[team] + 1 if mark == "W" else 0
            longest[team] = max(longest[team], present[team])
    most = max(longest.values(), default=0)
    if most < SHORTEST_RUN:
        return None
    return Award("longest_run", "Hottest streak", _scoring(longest, most), f"{most} wins in a row")


def _biggest_win(games: Sequence[Game]) -> Award | None:
    """By the margin in kills, and then by the kills made."""
    best: dict[int, tuple[int, int]] = {}
    for win in _wins(games):
        size = (win.blue_kills - win.red_kills, win.blue_kills)
        best[win.blue] = max(size, best.get(win.blue, size))
    margin, kills = max(best.values(), default=(0, 0))
    if margin <= 0:
        return None
    return Award("biggest_win", "Biggest win", _scoring(best, (margin, kills)), f"Won {kills}–{kills - margin}")


def _upset(games: Sequence[Game], ranks: Mapping[int, int]) -> Award | None:
    gaps: Counter[int] = Counter()
    for win in _wins(games):
        gaps[win.blue] = max(gaps[win.blue], ranks[win.blue] - ranks[win.red])
    widest = max(gaps.values(), default=0)
    if widest < SMALLEST_UPSET:
        return None
    return Award("giant_killer", "Giant killer", _scoring(gaps, widest), f"Beat a team {widest} places above")


def _wins(games: Sequence[Game]) -> list[Game]:
    """The games that somebody won, each turned so that the winner is Blue."""
    blue_wins = [game for game in games if game.winner == "blue"]
    red_wins = [game for game in games if game.winner == "red"]
    return blue_wins + [Game(game.red, game.blue, "blue", game.red_kills, game.blue_kills) for game in red_wins]


def _scoring(scores: Mapping[int, object], best: object) -> list[int]:
    return sorted(team for team, score in scores.items() if score == best)
