"""Whether the Swiss rounds still to come can all be paired without a rematch."""

from collections.abc import Iterable, Iterator

Edge = tuple[int, int]
# The search gives up after this many steps. Dead ends arise in small fields, which take far fewer.
MOST_STEPS = 20_000


class Lookahead:
    """`allowed` holds every pair that may still meet. With an odd field, the bye is one of `teams`."""

    def __init__(self, teams: Iterable[int], allowed: Iterable[Edge]) -> None:
        self.opponents: dict[int, set[int]] = {team: set() for team in teams}
        self.steps = 0
        self._allow(allowed)

    def leaves_room(self, pairing: Iterable[Edge], rounds: int) -> bool:
        """Whether that many more rounds can follow `pairing`. A search that grows too long answers yes."""
        pairs = list(pairing)
        self._forbid(pairs)
        found = self._can_pair(rounds)
        self._allow(pairs)
        return found

    def _can_pair(self, rounds: int) -> bool:
        fewest = min(map(len, self.opponents.values()))
        if fewest < rounds:
            return False
        # By Dirac's theorem, a field can always be paired while each team may still meet half of it.
        if not rounds or 2 * (fewest - rounds + 1) >= len(self.opponents):
            return True
        found = any(self.leaves_room(pairing, rounds - 1) for pairing in self._pairings(set(self.opponents)))
        return found or self.steps > MOST_STEPS

    def _pairings(self, waiting: set[int]) -> Iterator[list[Edge]]:
        if not waiting:
            yield []
            return
        team = min(waiting, key=lambda team: len(self.opponents[team] & waiting))
        for other in sorted(self.opponents[team] & waiting):
            self.steps += 1
            if self.steps > MOST_STEPS:
                return
            for rest in self._pairings(waiting - {team, other}):
                yield [(team, other), *rest]

    def _allow(self, pairs: Iterable[Edge]) -> None:
        for one, other in pairs:
            self.opponents[one].add(other)
            self.opponents[other].add(one)

    def _forbid(self, pairs: Iterable[Edge]) -> None:
        for one, other in pairs:
            self.opponents[one].remove(other)
            self.opponents[other].remove(one)
