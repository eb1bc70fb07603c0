"""Swiss pairing as a weighted matching.

A rematch or a second bye is never offered, and a team that has won by forfeit gets the bye only if no other can.
Among the pairings that leave the later rounds possible, it avoids lopsided colours first, then pairs teams on like
points, then gives each the colour it is due, then sets a score group's top half against its bottom half.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import combinations, islice

import networkx as nx

from leagues.maths.games import Game, Pair
from leagues.maths.lookahead import Edge, Lookahead

BYE = -1
# Matching is cubic, so a large field first tries each team's likeliest opponents and its neighbours in the table.
SMALL_FIELD, LIKELIEST, NEIGHBOURS = 48, 6, 4
SECOND_FREE_WIN, COLOUR_CLASH, SCORE_GAP, COLOUR_WISH = 10**18, 10**14, 10**7, 10**3
# How many pairings are tried, best first, for one that leaves the later rounds possible.
MOST_TRIES = 30


def pair_round(
    points: Mapping[int, float], games: Sequence[Game], had_bye: Collection[int], rounds_after: int = 0
) -> list[Pair] | None:
    """The next round for the teams in `points`, which is in table order. None if no full pairing is left."""
    field = _Field(points, games)
    met = {frozenset(game[:2]) for game in games}
    costs = {pair: field.cost(*pair) for pair in combinations(points, 2) if frozenset(pair) not in met}
    byes = {(team, BYE): field.bye_cost(team) for team in points if team not in had_bye} if len(points) % 2 else {}
    teams = [*points, BYE] if len(points) % 2 else [*points]
    if len(points) > SMALL_FIELD:
        chosen = _cheapest(_likeliest(costs, field.place) | byes, len(teams)) or _cheapest(costs | byes, len(teams))
    else:
        chosen = _with_room(teams, costs | byes, rounds_after)
    if not chosen:
        return None
    chosen.sort(key=lambda pair: (pair[1] == BYE, field.place[pair[0]]))
    return [field.coloured(high, low) for high, low in chosen]


def _with_room(teams: Sequence[int], costs: Mapping[Edge, int], rounds_after: int) -> list[Edge] | None:
    """The best pairing among those that leave room for the most of the later rounds."""
    lookahead = Lookahead(teams, costs)
    # Withdrawals may have left some team with fewer opponents than rounds.
    wanted = min(rounds_after, min(map(len, lookahead.opponents.values())) - 1)
    best, most = None, -1
    for pairing in islice(_best_first(costs, len(teams)), MOST_TRIES):
        if best and _price(pairing, costs) >= SECOND_FREE_WIN > _price(best, costs):
            break
        room = next((rounds for rounds in range(wanted, most, -1) if lookahead.leaves_room(pairing, rounds)), most)
        if room > most:
            best, most = pairing, room
        if most == wanted:
            break
    return best


def _best_first(costs: Mapping[Edge, int], size: int) -> Iterator[list[Edge]]:
    """Every full pairing, cheapest first, by Murty's method: each one found splits the rest into separate searches."""
    queue: list[tuple[int, list[Edge], list[Edge], list[Edge]]] = []

    def search(kept: list[Edge], barred: list[Edge]) -> None:
        seated = {team for pair in kept for team in pair}
        offered = {pair: cost for pair, cost in costs.items() if seated.isdisjoint(pair) and pair not in barred}
        if rest := _cheapest(offered, size - len(seated)):
            heappush(queue, (_price(kept + rest, costs), rest, kept, barred))

    search([], [])
    while queue:
        _, rest, kept, barred = heappop(queue)
        yield kept + rest
        for place, pair in enumerate(rest):
            search(kept + rest[:place], [*barred, pair])


def _cheapest(costs: Mapping[Edge, int], size: int) -> list[Edge] | None:
    """The cheapest pairing that seats all `size` teams, if there is one."""
    graph = nx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    matching = nx.min_weight_matching(graph)
    if 2 * len(matching) < size:
        return None
    return sorted((one, other) if (one, other) in costs else (other, one) for one, other in matching)


def _price(pairing: Sequence[Edge], costs: Mapping[Edge, int]) -> int:
    return sum(costs[pair] for pair in pairing)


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
        forfeits = [game for game in games if game.forfeit and game.winner in ("blue", "red")]
        self.won_by_forfeit = {game.blue if game.winner == "blue" else game.red for game in forfeits}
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
        cost = 4 * SCORE_GAP * (self.group[team] + 1) ** 2 + 10 * COLOUR_WISH * (self.place[BYE] - self.place[team])
        return cost + SECOND_FREE_WIN if team in self.won_by_forfeit else cost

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
