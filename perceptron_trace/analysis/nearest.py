"""Wolfe's method (1976) for the point of a convex hull that is nearest to the origin.

It keeps a `corral`: a few points with positive shares that sum to 1. The same steps run on floats,
to get close quickly, and on whole numbers, to be right.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from math import lcm
from operator import mul
from typing import Any

Point = Sequence[Any]
Corral = dict[int, Any]


def inner(a: Point, b: Point) -> Any:
    return sum(map(mul, a, b))


def combine(points: Sequence[Point], shares: Corral) -> list[Any]:
    return [inner(list(shares.values()), column) for column in zip(*(points[i] for i in shares))]


def nearest(points: Sequence[Sequence[int]]) -> dict[int, int]:
    """Whole numbers in proportion to each point's share of the nearest point."""
    largest = max(max(map(abs, point)) for point in points)
    rough = _Wolfe([[value / largest for value in point] for point in points], exact=False)
    with suppress(ZeroDivisionError, ValueError):
        rough.solve([0])
    wolfe = _Wolfe(points, exact=True)
    try:
        wolfe.solve(list(rough.corral))
    except ZeroDivisionError:  # rounding let in points that depend on each other
        wolfe.solve([0])
    return wolfe.whole_shares()


class _Wolfe:
    def __init__(self, points: Sequence[Point], exact: bool) -> None:
        self.points, self.exact = points, exact
        self.corral: Corral = {}
        self.gram = cache(lambda i, j: inner(points[i], points[j]))

    def whole_shares(self) -> dict[int, int]:
        unit = lcm(*(share.denominator for share in self.corral.values()))
        return {index: int(share * unit) for index, share in self.corral.items()}

    def solve(self, start: list[int]) -> None:
        self.corral = dict.fromkeys(start, Fraction(1, len(start)) if self.exact else 1.0)
        previous = float("inf")
        while True:
            self._settle()
            shares = self.whole_shares() if self.exact else self.corral
            x = combine(self.points, shares)
            products = [inner(x, point) for point in self.points]
            lowest, square = min(products), inner(x, x)
            if lowest * sum(shares.values()) >= square:
                return
            entering = products.index(lowest)
            if not self.exact and (not 1e-26 < square < previous or entering in self.corral):
                return
            previous, self.corral[entering] = square, 0

    def _settle(self) -> None:
        """Walk to the nearest point of the corral's plane, dropping points whose share runs out."""
        while True:
            goal = self._nearest_in_plane(list(self.corral))
            if min(goal.values()) > 0:
                self.corral = goal
                return
            now = self.corral
            part, leaving = min(
                (now[i] and now[i] / (now[i] - goal[i]), i) for i in now if goal[i] <= 0
            )
            self.corral = {i: now[i] + part * (goal[i] - now[i]) for i in now if i != leaving}

    def _nearest_in_plane(self, indices: list[int]) -> Corral:
        """Solve (Gram + c)u = 1, on the upper triangle, and scale u to sum to 1."""
        lift = self.gram(indices[0], indices[0])
        rows = [[self.gram(i, j) + lift for j in indices[k:]] + [1] for k, i in enumerate(indices)]
        last = 1
        for k, top in enumerate(rows):
            pivot = top[0]
            for i in range(1, len(rows) - k):
                pairs, factor = zip(rows[k + i], top[i:]), top[i]
                if self.exact:  # Bareiss: the division leaves no remainder
                    rows[k + i] = [(pivot * a - factor * b) // last for a, b in pairs]
                else:
                    factor /= pivot
                    rows[k + i] = [a - factor * b for a, b in pairs]
            last = pivot
        u: list[Any] = []
        for row in reversed(rows):
            rest = row[-1] * (last if self.exact else 1) - inner(row[1:-1], u)
            u.insert(0, rest // row[0] if self.exact else rest / row[0])
        total = sum(u)
        return {i: Fraction(v, total) if self.exact else v / total for i, v in zip(indices, u)}
