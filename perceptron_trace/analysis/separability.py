"""Can a line separate the data? The answer, either way, is checked exactly before it is given."""

from decimal import Context, Decimal
from fractions import Fraction
from math import gcd, lcm
from typing import Any

from ..data.dataset import Dataset
from ..errors import InputError
from ..exact import plain, ratio, scaled
from ..training.loop import prepare
from ..vectors import Number
from .nearest import combine, inner, nearest

MAX_FEATURES = 64
MAX_NUMBERS = 300_000
MAX_BITS_PER_ROW = 6000


class Separability:
    """Either a line `w`, `b` or a `certificate`, and None for the fields of the other answer.

    Let p be the point nearest to the origin among the averages of the vectors yᵢ(xᵢ, 1). If p is
    not 0, it is the direction with the best `margin` γ = |p|, and a run from zero makes at most
    `bound` = (R/γ)² updates. If p is 0, its shares are the certificate: Σ cᵢyᵢ(xᵢ, 1) = 0.
    """

    def __init__(self, data: Any, labels: Any = None, *, positive: Any = None) -> None:
        model = prepare(data, labels, positive=positive)
        self.data: Dataset = model.data
        count, features = len(self.data), len(self.data.columns)
        too_big = features > MAX_FEATURES or count * features > MAX_NUMBERS
        points = [] if too_big else [model.signed(index) for index in range(count)]
        if too_big or max(sum(map(int.bit_length, point)) for point in points) > MAX_BITS_PER_ROW:
            raise InputError(
                f"separability takes up to {MAX_FEATURES} features, {MAX_NUMBERS} numbers and "
                "about 1800 digits a row. Try a part: if that is not separable, nor is the whole."
            )
        shares = nearest(points)
        p, total = combine(points, shares), sum(shares.values())
        self.separable = any(p)
        self.w: list[Number] | None = None
        self.b: Number | None = None
        self.margin: Number | None = None
        self.radius: Number | None = None
        self.bound: Number | None = None
        self.certificate: list[int] | None = None
        if min(shares.values()) <= 0:
            raise ArithmeticError("The nearest point is not an average of the samples.")
        if not self.separable:
            common = gcd(*shares.values())
            self.certificate = [shares.get(index, 0) // common for index in range(count)]
            return
        square, unit = inner(p, p), model.data_unit
        if min(inner(p, point) for point in points) * total != square:
            raise ArithmeticError("The line does not have the best margin.")
        line = [Fraction(value * total * unit, square) for value in p]  # the least YN is then 1
        rounded = [plain(value.numerator, value.denominator) for value in line]
        chosen: list[Number] = rounded if _separates(rounded, points) else [*line]
        self.w, self.b = chosen[:-1], chosen[-1]
        longest = max(inner(point, point) for point in points)
        self.margin = _root(square, (total * unit) ** 2)
        self.radius = _root(longest, unit**2)
        self.bound = plain(longest * total**2, square)

    def __bool__(self) -> bool:
        return self.separable


def _separates(line: list[Number], points: list[tuple[int, ...]]) -> bool:
    unit = lcm(*(ratio(value)[1] for value in line))
    whole = [scaled(value, unit) for value in line]
    return all(inner(whole, point) > 0 for point in points)


def _root(top: int, bottom: int) -> Number:
    return plain(*(Decimal(top) / bottom).sqrt(Context(prec=17)).as_integer_ratio())
