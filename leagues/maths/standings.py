"""Points and tie-breaks. Sums are kept in hundredths of a point, so that equal scores compare equal."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from leagues.maths.games import Game

# A season keeps the version that it began under, so that no past table moves. Since version 2, head-to-head needs
# all the level teams to have met, a bye counts in the tie-breaks, and a round that is called off gives no bye.
FORMULA = 2
TIEBREAKS = {
    "head_to_head": "Head-to-head",
    "sonneborn_berger": "Sonneborn–Berger",
    "buchholz": "Buchholz",
    "wins": "Most wins",
    "kill_difference": "Kill difference",
    "kills": "Most kills",
}
FIRST_MEANINGS = {
    "head_to_head": "points from the games among just the teams still level",
    "sonneborn_berger": "the points of each opponent beaten, plus half the points of each one drawn with",
    "buchholz": "the points of every opponent met",
    "wins": "games won, forfeits included",
    "kill_difference": "kills made less kills suffered",
    "kills": "kills made",
}
MEANINGS = FIRST_MEANINGS | {
    "head_to_head": FIRST_MEANINGS["head_to_head"] + ", provided that they have all met",
    "sonneborn_berger": FIRST_MEANINGS["sonneborn_berger"] + ", with a Swiss bye adding the team’s own points",
    "buchholz": FIRST_MEANINGS["buchholz"] + ", with a Swiss bye adding the team’s own points",
}
MARKS = {"blue": "WL", "red": "LW", "draw": "DD", "neither": "LL"}
SHARE = {"W": 1, "D": 0.5, "L": 0}


@dataclass
class Line:
    """One team's line in the table."""

    entry: int
    rank: int = 0
    # "points", the tie-break that parted it from the last team level with it, or None if it shares its rank.
    decided_by: str | None = None
    # What its games and byes earned, and what an organiser added or took away. Tie-breaks use only the first.
    hundredths: int = 0
    adjustment: int = 0
    kills: int = 0
    kills_against: int = 0
    byes: int = 0
    # A letter of W, D or L for each game, beside the opponent in it.
    marks: list[str] = field(default_factory=list)
    opponents: list[int] = field(default_factory=list)
    # Its score on each tie-break that was applied to it.
    tiebreaks: dict[str, float] = field(default_factory=dict)

    @property
    def points(self) -> float:
        return _plain((self.hundredths + self.adjustment) / 100)

    @property
    def played(self) -> int:
        return len(self.marks)

    @property
    def wins(self) -> int:
        return self.marks.count("W")

    @property
    def draws(self) -> int:
        return self.marks.count("D")

    @property
    def losses(self) -> int:
        return self.marks.count("L")

    @property
    def form(self) -> str:
        return "".join(self.marks[-5:])

    def games(self) -> Iterator[tuple[int, str]]:
        return zip(self.opponents, self.marks, strict=True)


def rank(
    teams: Iterable[int],
    games: Iterable[Game],
    points: Sequence[float],
    tiebreaks: Sequence[str],
    byes: Iterable[int] = (),
    adjustments: Iterable[tuple[int, int]] = (),
    formula: int = FORMULA,
) -> list[Line]:
    """The table, best first. Teams that share a rank keep the order given.

    Each of `byes` scores a win's points, and each of `adjustments` is a team with the hundredths added to it.
    """
    worth = {mark: round(value * 100) for mark, value in zip("WDL", points, strict=True)}
    lines = _tally(teams, games, byes, worth)
    for team, hundredths in adjustments:
        lines[team].adjustment += hundredths
    groups = [list(lines.values())]
    for criterion in ("points", *tiebreaks):
        groups = [part for group in groups for part in _split(group, criterion, lines, worth, formula)]
    table: list[Line] = []
    for group in groups:
        for line in group:
            line.rank = len(table) + 1
        table += group
    return table


def _tally(teams: Iterable[int], games: Iterable[Game], byes: Iterable[int], worth: dict[str, int]) -> dict[int, Line]:
    lines = {team: Line(team) for team in teams}
    for game in games:
        blue, red = lines[game.blue], lines[game.red]
        for line, other, mark, made, suffered in (
            (blue, red, MARKS[game.winner][0], game.blue_kills, game.red_kills),
            (red, blue, MARKS[game.winner][1], game.red_kills, game.blue_kills),
        ):
            line.marks.append(mark)
            line.opponents.append(other.entry)
            line.hundredths += worth[mark]
            line.kills += made
            line.kills_against += suffered
    for team in byes:
        lines[team].byes += 1
        lines[team].hundredths += worth["W"]
    return lines


def _split(
    group: list[Line], criterion: str, lines: Mapping[int, Line], worth: dict[str, int], formula: int
) -> list[list[Line]]:
    if not group or group[0].decided_by:
        return [group]
    level = {line.entry for line in group}
    mini_league = criterion == "head_to_head" and formula > 1
    if mini_league and not all(level <= {line.entry, *line.opponents} for line in group):
        return [group]

    def from_byes(line: Line) -> int:
        """As in FIDE's tie-break regulations, a bye is a win over an opponent with the team's own score."""
        return line.byes * line.hundredths if formula > 1 else 0

    def sonneborn_berger(line: Line) -> float:
        return (sum(lines[other].hundredths * SHARE[mark] for other, mark in line.games()) + from_byes(line)) / 100

    measures: dict[str, Callable[[Line], float]] = {
        "points": lambda line: line.points,
        "head_to_head": lambda line: sum(worth[mark] for other, mark in line.games() if other in level) / 100,
        "sonneborn_berger": sonneborn_berger,
        "buchholz": lambda line: (sum(lines[other].hundredths for other in line.opponents) + from_byes(line)) / 100,
        "wins": lambda line: line.wins,
        "kill_difference": lambda line: line.kills - line.kills_against,
        "kills": lambda line: line.kills,
    }
    scores = {line.entry: _plain(measures[criterion](line)) for line in group}
    if criterion != "points":
        for line in group:
            line.tiebreaks[criterion] = scores[line.entry]
    ordered = sorted(group, key=lambda line: -scores[line.entry])
    parts = [list(part) for _, part in groupby(ordered, lambda line: scores[line.entry])]
    for part in parts:
        if len(part) == 1:
            part[0].decided_by = criterion
    if mini_league and len(parts) > 1:
        # FIDE applies it again among those whom it left level.
        return [smaller for part in parts for smaller in _split(part, criterion, lines, worth, formula)]
    return parts


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number
