"""Swiss pairing as a weighted matching.

A rematch or a second bye is never offered. Among the pairings left, it avoids lopsided colours first, then pairs
teams on like points, then gives each the colour it is due, then sets a score group's top half against its bottom half.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

import networkx as nx

from leagues.maths.games import Game, Pair

BYE = -1
# Matching is cubic, so a large field first tries each team's likeliest opponents and its neighbours in the table.
SMALL_FIELD, LIKELIEST, NEIGHBOURS = 48, 6, 4
COLOUR_CLASH, SCORE_GAP, COLOUR_WISH = 10**14, 10**7, 10**3


def pair_round(points: Mapping[int, float], games: Sequence[Game], had_bye: Collection[int]) -> list[Pair] | None:
    """The next round for the teams in `points`, which is in table order. None if no full pairing is left."""
    field = _Field(points, games)
    met = {frozenset(game[:2]) for game in games}
    costs = {pair: field.cost(*pair) for pair in combinations(points, 2) if frozenset(pair) not in met}
    byes = {(team, BYE): field.bye_cost(team) for team in points if team not in had_bye} if len(points) % 2 else {}
    for offered in (_likeliest(costs, field.place), costs) if len(points) > SMALL_FIELD else (costs,):
        graph = nx.Graph()
        graph.add_weighted_edges_from((*pair, cost) for pair, cost in (offered | byes).items())
        matching = nx.min_weight_matching(graph)
        if 2 * len(matching) >= len(points):
            ordered = [sorted(pair, key=field.place.__getitem__) for pair in matching]
            ordered.sort(key=lambda pair: (pair[1] == BYE, field.place[pair[0]]))
            return [field.coloured(high, low) for high, low in ordered]
    return None


def _likeliest(costs: Mapping[tuple[int, int], int], place: Mapping[int, int]) -> dict[tuple[int, int], int]:
    offers: Counter[int] = Counter()
    kept = {}
    for pair in sorted(costs, key=costs.__getitem__):
        if min(offers[team] for team in pair) < LIKELIEST or place[pair[1]] - place[pair[0]] <= NEIGHBOURS:
            kept[pair] = costs[pair]
            offers.update(pair)
    return kept


class _Field:
    def __init__(self, points: Mapping[int, float], games: Sequence[Game]) -> None:
        self.place = {team: place for place, team in enumerate([*points, BYE])}
        scores = sorted(set(points.values()))
        self.group = {team: scores.index(score) for team, score in points.items()}
        self.group_size = Counter(self.group.values())
        colours: dict[int, list[int]] = defaultdict(list)
        for game in games:
            if not game.forfeit:
                colours[game.blue].append(1)
                colours[game.red].append(-1)
        self.due = {team: _due(colours[team]) for team in points}

    def cost(self, high: int, low: int) -> int:
        gap = self.group[high] - self.group[low]
        apart = self.place[low] - self.place[high]
        cost = SCORE_GAP * gap**2 + (apart if gap else abs(apart - self.group_size[self.group[high]] // 2))
        if self.due[high] * self.due[low] > 0:
            denied = min(abs(self.due[high]), abs(self.due[low]))
            cost += COLOUR_CLASH if denied >= 3 else COLOUR_WISH * denied
        return cost

    def bye_cost(self, team: int) -> int:
        return 4 * SCORE_GAP * (self.group[team] + 1) ** 2 + 10 * COLOUR_WISH * (self.place[BYE] - self.place[team])

    def coloured(self, high: int, low: int) -> Pair:
        if low == BYE:
            return high, None
        if self.due[high] != self.due[low]:
            high_is_blue = self.due[high] > self.due[low]
        else:
            high_is_blue = self.due[high] > 0 if self.due[high] else self.place[high] % 2 == 0
        return (high, low) if high_is_blue else (low, high)


def _due(colours: Sequence[int]) -> int:
    """How much a team is owed Blue, or Red if negative: 1 to alternate, 2 to even up, 3 or more if it must have it."""
    if not colours:
        return 0
    surplus = sum(colours)
    if abs(surplus) >= 2:
        return -2 * surplus
    if len(colours) >= 2 and colours[-1] == colours[-2]:
        return -3 * colours[-1]
    return -2 * surplus or -colours[-1]
