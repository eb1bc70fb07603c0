"""How far every square is from a goal."""

from collections.abc import Iterator

from games.rules.arena.terrain import UNREACHABLE, Mask, Terrain


def bits(mask: Mask) -> Iterator[Mask]:
    """Each square of a mask, as a mask."""
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


class Slope:
    """The cost of walking to a goal, where entering a `slow` square costs `delay` extra steps."""

    def __init__(self, terrain: Terrain, goal: Mask, slow: Mask = 0, delay: int = 0) -> None:
        self.terrain = terrain
        self.rings = rings = [goal]
        slow &= ~goal
        unseen, idle = ~goal, 0
        while idle <= delay:
            delayed = rings[-1 - delay] & slow if len(rings) > delay else 0
            ring = terrain.step(rings[-1] & ~slow | delayed) & unseen
            rings.append(ring)
            unseen ^= ring
            idle = 0 if ring else idle + 1

    def cost(self, squares: Mask) -> int:
        """From the nearest of these squares."""
        for cost, ring in enumerate(self.rings):
            if ring & squares:
                return cost
        return UNREACHABLE

    def costs(self, squares: Mask) -> Iterator[tuple[Mask, int]]:
        for cost, ring in enumerate(self.rings):
            if found := ring & squares:
                squares ^= found
                yield from ((square, cost) for square in bits(found))
                if not squares:
                    return
        yield from ((square, UNREACHABLE) for square in bits(squares))

    def route(self, start: Mask) -> list[Mask]:
        """The way down from `start`: the squares that a cheapest walk could be on after 0, 1, 2… steps."""
        route = [start]
        for ring in reversed(self.rings[: self.cost(start)]):
            if onward := self.terrain.step(route[-1]) & ring:
                route.append(onward)
        return route
