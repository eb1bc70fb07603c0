"""A table and its money, worked out the slow and plain way from the organiser's manual. It imports no product code."""

from dataclasses import dataclass
from fractions import Fraction

STARTING_MONEY, LOSERS_GRANT = 350, 100


@dataclass
class Game:
    """`blue` and `red` are places in the season, by seed. `teams` names those who held them on the day."""

    number: int
    blue: int
    red: int
    teams: tuple[str, str]
    winner: str
    kills: tuple[int, int] = (0, 0)
    forfeit: bool = False
    moves_money: bool = True
    void: bool = False
    in_bracket: bool = False

    @property
    def pair(self):
        return {self.blue, self.red}

    @property
    def victor(self):
        return {"blue": self.blue, "red": self.red}.get(self.winner)

    def outcome_for(self, place):
        return "draw" if self.winner == "draw" else "win" if self.victor == place else "loss"

    def opponent_of(self, place):
        return self.red if place == self.blue else self.blue

    def kills_by(self, place):
        return self.kills[place == self.red]


@dataclass
class Payment:
    team: str
    amount: int


def balances(teams, story, purse):
    money = dict.fromkeys(teams, STARTING_MONEY)
    for event in story:
        if isinstance(event, Payment):
            money[event.team] += event.amount
        elif event.moves_money and not event.void and event.victor is not None:
            winner, loser = event.teams if event.winner == "blue" else reversed(event.teams)
            money[winner] += max(money[loser], 0) + purse
            money[loser] = min(money[loser], 0) + LOSERS_GRANT
    return money


class Table:
    def __init__(self, places, games, byes, adjustments, points, tiebreaks):
        self.places, self.games, self.byes, self.adjustments = places, games, byes, adjustments
        self.worth = dict(zip(("win", "draw", "loss"), map(Fraction, points), strict=True))
        self.tiebreaks = tiebreaks

    def ranks(self):
        """Each place's rank, best first, and by seed among those that share one."""
        ranks = {}
        for group in self._ordered(self.places, ["points", *self.tiebreaks]):
            ranks |= dict.fromkeys(group, len(ranks) + 1)
        return ranks

    def games_of(self, place):
        return [game for game in self.games if place in game.pair]

    def count(self, place, outcome):
        return sum(game.outcome_for(place) == outcome for game in self.games_of(place))

    def earned(self, place):
        from_games = sum(self.worth[game.outcome_for(place)] for game in self.games_of(place))
        return from_games + self.byes.count(place) * self.worth["win"]

    def points(self, place):
        return self.earned(place) + sum(Fraction(points) for who, points in self.adjustments if who == place)

    def wins(self, place):
        return self.count(place, "win")

    def kills(self, place):
        return sum(game.kills_by(place) for game in self.games_of(place))

    def kill_difference(self, place):
        return self.kills(place) - sum(game.kills_by(game.opponent_of(place)) for game in self.games_of(place))

    def buchholz(self, place):
        return self._of_opponents(place, {"win": 1, "draw": 1, "loss": 1})

    def sonneborn_berger(self, place):
        return self._of_opponents(place, {"win": 1, "draw": Fraction(1, 2), "loss": 0})

    def _of_opponents(self, place, share):
        met = [share[game.outcome_for(place)] * self.earned(game.opponent_of(place)) for game in self.games_of(place)]
        return sum(met) + self.byes.count(place) * self.earned(place)

    def _head_to_head(self, level):
        among = [game for game in self.games if game.pair <= set(level)]
        if len({frozenset(game.pair) for game in among}) < len(level) * (len(level) - 1) // 2:
            return dict.fromkeys(level, 0)
        return {
            place: sum(self.worth[game.outcome_for(place)] for game in among if place in game.pair) for place in level
        }

    def _ordered(self, level, criteria):
        if len(level) == 1 or not criteria:
            return [level]
        first, *rest = criteria
        if first == "head_to_head":
            scores = self._head_to_head(level)
        else:
            scores = {place: getattr(self, first)(place) for place in level}
        figures = sorted(set(scores.values()), reverse=True)
        following = criteria if first == "head_to_head" and len(figures) > 1 else rest
        groups = [[place for place in level if scores[place] == figure] for figure in figures]
        return [part for group in groups for part in self._ordered(group, following)]


def can_pair(places, met, may_rest):
    """Whether all can be paired with no rematch. An odd one out must be one of `may_rest`."""
    if len(places) % 2:
        return any(can_pair(places - {resting}, met, set()) for resting in places & may_rest)
    if not places:
        return True
    first = min(places)
    return any(can_pair(places - {first, other}, met, set()) for other in places - {first} if {first, other} not in met)
