"""What one visit does to the weights, in the arithmetic of one run.

Exact runs work in whole numbers, because Fraction is slow. A sample is (x, 1) times the data's
unit, and the weights are [*w, b] times `weight_unit`, so a score comes out times `score_unit`.
In a float run every unit is 1.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from math import isfinite, lcm
from operator import add, mul, neg, sub
from typing import Any

from ..data.dataset import Dataset
from ..errors import InputError
from ..exact import fraction, plain, ratio, scaled
from ..perceptron import YN, loss, update
from ..vectors import Number, dot
from .lanes import Gauge
from .settings import Settings, shuffled

Weights = tuple[Any, ...]
FEW = 24  # up to this many samples, the loss is quickest the plain way
MAX_GRAM_BITS = 400_000_000  # the cap on cached Gram rows: with their masks, about 80 MB


def finite(value: Any) -> Any:
    if isinstance(value, float) and not isfinite(value):
        raise InputError("The floats overflowed. Keep exact=True, or rescale the features.")
    return value


class Model:
    """The two-class perceptron, one sample at a time."""

    kind = "online"
    stride = 128  # updates between the weights that a run remembers

    def __init__(self, data: Dataset, settings: Settings) -> None:
        self.data, self.settings, self.rule = data, settings, settings.rule
        self.rate: Any
        self.margin: Any
        if settings.exact:
            self.data_unit = data.whole.unit
            top, bottom = ratio(settings.rate)
            given = (ratio(value)[1] for value in (*settings.start, self.rule.margin))
            self.weight_unit = lcm(bottom * self.data_unit, *given)
            self.score_unit = self.weight_unit * self.data_unit
            self.start: Weights = tuple([scaled(v, self.weight_unit) for v in settings.start])
            self.rate = top * self.weight_unit // (bottom * self.data_unit)
            self.margin = scaled(self.rule.margin, self.score_unit)
        else:
            self.data_unit = self.weight_unit = self.score_unit = 1
            given_floats = (*settings.start, settings.rate, self.rule.margin)
            *start, self.rate, self.margin = (as_float(value) for value in given_floats)
            self.start = tuple(start)
        self._signed: dict[int, Weights] = {}
        self._moves: dict[int, Weights] = {}
        self._gauge: Gauge | None = None
        self._room = 0
        self._measured: dict[Weights, tuple[Any, int]] = {}

    def order(self, epoch: int) -> Sequence[int]:
        order, count = self.settings.order, len(self.data.rows)
        if isinstance(order, str):
            return shuffled(count, self.settings.seed, epoch)
        return order or range(count)

    def point(self, index: int) -> Weights:
        """(x, 1)"""
        return self.data.whole[index] if self.settings.exact else (*self.data.floats[index], 1.0)

    def sample(self, index: int) -> tuple[Weights, int]:
        return self.point(index), self.data.signs[index]

    def signed(self, index: int) -> Weights:
        """y(x, 1)"""
        if index not in self._signed:
            point = self.point(index)
            self._signed[index] = point if self.data.targets[index] else tuple(map(neg, point))
        return self._signed[index]

    def signed_columns(self, indices: Sequence[int]) -> list[list[int]]:
        """The same for many samples of an exact run, a column at a time."""
        rows, signs, unit = (
            map(self.data.rows.__getitem__, indices),
            self.data.signs,
            self.data_unit,
        )
        units = [signs[index] * unit for index in indices]
        return [*(list(self.data.whole.times(column, units)) for column in zip(*rows)), units]

    def total(self, indices: Iterable[int]) -> Weights:
        """Σ y(x, 1), with floats added from left to right."""
        columns = zip((0,) * len(self.start), *map(self.signed, indices))
        return tuple([sum(c) if self.settings.exact else reduce(add, c) for c in columns])

    def products(self, rows: Iterable[Weights], point: Weights) -> list[Any]:
        """Each row times the point, in this run's arithmetic."""
        if self.settings.exact:
            return [sum(map(mul, row, point)) for row in rows]
        return [finite(dot(row, point)) for row in rows]

    def yn(self, weights: Weights, index: int) -> Any:
        return finite(YN(self.sample(index), weights, 0))

    def is_wrong(self, yn: Any, index: int) -> bool:
        return bool(yn < 0 or (yn == 0 and not self.rule.wins_tie(self.data.signs[index])))

    def needs_update(self, weights: Weights, index: int) -> bool:
        yn = self.yn(weights, index)
        return bool(yn <= self.margin) if self.margin else self.is_wrong(yn, index)

    def limits(self, indices: Iterable[int], margin: int) -> list[int]:
        """The same test for whole numbers, as the largest YN that fails it."""
        by_class = [margin or -self.rule.wins_tie(y) for y in (-1, 1)]
        return [by_class[self.data.targets[index]] for index in indices]

    def apply(self, weights: Weights, index: int) -> Weights:
        """The weights after an update on this sample."""
        return self.corrected(weights, self.sample(index))

    def corrected(self, weights: Weights, sample: tuple[Weights, int]) -> Weights:
        moved, _ = update(sample, weights, 0, self.rate)  # the bias is the last weight
        return tuple(moved) if self.rule.learn_bias else (*moved[:-1], weights[-1])

    def move(self, index: int) -> Weights:
        """What an update on this sample adds to the weights."""
        if index not in self._moves:
            self._moves[index] = self.apply((0,) * len(self.start), index)
        return self._moves[index]

    @cached_property
    def additive(self) -> bool:
        """Whether a sample always adds the same, so that updates can just be counted."""
        return self.settings.exact and type(self) is Model

    def apply_all(self, weights: Weights, indices: Sequence[int]) -> Weights:
        if self.additive and len(indices) > 1:
            counts = Counter(indices)
            times, columns = list(counts.values()), zip(*map(self.move, counts))
            return tuple(map(add, weights, [sum(map(mul, times, column)) for column in columns]))
        return reduce(self.apply, indices, weights)

    def measured(self, weights: Weights) -> tuple[Any, int]:
        """`measure`, remembered briefly: a view asks about the same weights in several ways."""
        if weights not in self._measured:
            if len(self._measured) > 4:
                self._measured.clear()
            self._measured[weights] = self.measure(weights)
        return self._measured[weights]

    def measure(self, weights: Weights) -> tuple[Any, int]:
        """The loss, and how many samples are misclassified."""
        if self.is_packed:
            gauge = self.gauge(weights)
            products = gauge.products(weights)
            return gauge.shortfall(products), gauge.count_flagged(gauge.offset - products)
        wrong = self.misclassified(weights)
        return finite(loss(map(self.sample, wrong), weights, 0)), len(wrong)

    def misclassified(self, weights: Weights) -> list[int]:
        if self.is_packed:
            gauge = self.gauge(weights)
            return gauge.flagged(gauge.read(weights))
        return [i for i in range(len(self.data)) if self.is_wrong(self.yn(weights, i), i)]

    def wrong_counts(self, indices: Sequence[int]) -> Iterator[int]:
        """How many samples are misclassified at the start, and after each of these updates."""
        if not (self.additive and self.is_packed):
            path = accumulate(indices, self.apply, initial=self.start)
            return (self.measure(weights)[1] for weights in path)
        largest = max(map(abs, self.start)) + len(indices) * self.rate * self._largest
        gauge = self._new_gauge(largest)
        row = lru_cache(MAX_GRAM_BITS // gauge.bits)(lambda i: gauge.products(self.move(i)))
        readings = accumulate(map(row, indices), sub, initial=gauge.read(self.start))
        return map(gauge.count_flagged, readings)

    @cached_property
    def is_packed(self) -> bool:
        return self.settings.exact and len(self.data) > FEW

    @cached_property
    def _columns(self) -> list[list[int]]:
        return self.signed_columns(range(len(self.data)))

    @cached_property
    def _largest(self) -> int:
        return max(max(map(abs, column)) for column in self._columns)

    def _new_gauge(self, largest_weight: int) -> Gauge:
        bound = largest_weight * self._largest * len(self.start) + 1
        return Gauge(self._columns, self.limits(range(len(self.data)), 0), bound)

    def gauge(self, weights: Weights) -> Gauge:
        """Every sample, in lanes that are wide enough for these weights and their loss."""
        if self._gauge is None or max(map(abs, weights)) > self._room:
            self._room = max(*map(abs, weights), self.rate * self._largest) << 12
            self._gauge = self._new_gauge(self._room * len(self.data))
        return self._gauge

    def by_class(self, weights: Weights) -> list[Weights]:
        return [weights]

    def scores_of(self, weights: Weights, other: Dataset) -> tuple[list[list[Any]], int]:
        """w·x + b for other points, by each class's weights, and the unit that they are in."""
        rows = self.by_class(weights)
        if not self.settings.exact:
            return [self.products(rows, (*x, 1.0)) for x in other.floats], 1
        points = map(other.whole.__getitem__, range(len(other)))
        return [self.products(rows, point) for point in points], self.weight_unit * other.whole.unit

    def winner(self, scores: list[Any]) -> int:
        """The place in `data.classes` of the class that these scores predict."""
        return int(scores[0] > 0 or (scores[0] == 0 and self.rule.wins_tie(+1)))

    def number(self, value: Any, unit: int) -> Number:
        """An inner number, as the caller gets it."""
        if not self.settings.exact:
            return int(value) if value % 1 == 0 and abs(value) < 1e16 else float(finite(value))
        if self.settings.fractions:
            return self.exactly(value, unit)
        return plain(value, unit)

    def exactly(self, value: Any, unit: int) -> Number:
        """An inner number with nothing lost."""
        if not self.settings.exact:
            value = fraction(finite(value))
        elif unit == 1 and type(value) is int:
            return value
        whole: int = value // unit
        return whole if whole * unit == value else Fraction(value, unit)


def as_float(value: Any) -> float:
    try:
        return float(finite(float(value)))
    except OverflowError:
        return float(finite(float("inf")))
