"""Where is the next mistake? Three ways to find out, which always agree."""

from collections.abc import Callable, Hashable, Sequence
from math import dist, hypot, isqrt, sqrt
from operator import add, mul, neg
from typing import Any

from ..errors import InputError
from .lanes import Lanes
from .model import Model, Weights

Record = Callable[[int], None]

# Past this size an update of the lanes costs more than looking at the points one by one. It also
# caps the cache of Gram rows and masks: a lane has at least 8 bits, so under 100 MB at the worst.
MAX_PACKED_BITS = 60_000
MIN_LANE = 12


class Search:
    """Ask the model about each sample in turn. This works for every model and number."""

    def __init__(self, model: Model) -> None:
        self.model, self.once = model, model.rule.restart
        self._weights = model.start

    def scan(self, order: Sequence[int], skip: int, origin: int, record: Record) -> None:
        """One epoch, from position `skip`: record origin + the position of each mistake, and
        correct it. Under the restart rule, stop at the first."""
        model = self.model
        for visit, index in enumerate(order[skip:], origin + skip):
            if model.needs_update(self._weights, index):
                self._weights = model.apply(self._weights, index)
                record(visit)
                if self.once:
                    break

    def weights(self) -> Weights:
        return self._weights

    def state(self) -> Hashable:
        """Equal at two moments exactly when the weights are."""
        return self.weights()


class PackedSearch(Search):
    """The dual form: keep every YN in one big integer, and subtract a Gram row at each update.

    Correct visits cost nothing. The weights move within the span of the samples, so equal
    scores mean equal weights.
    """

    def __init__(self, model: Model, bound: int) -> None:
        super().__init__(model)
        self.order = model.order(0)
        self.lanes = lanes = Lanes([model.signed(index) for index in self.order], bound)
        self.gauge = lanes.gauge(model.start, lanes.offset(model.limits(self.order, model.margin)))
        self.counts = [0] * lanes.count
        self.by_top_bit: list[Any] = [None] * (lanes.count * lanes.width + 1)

    def _from(self, position: int) -> int:
        """A mask of the top bits from this position on."""
        return self.lanes.tops >> position * self.lanes.width

    def _first_use(self, top_bit: int) -> tuple[int, int, int]:
        position = self.lanes.count - top_bit // self.lanes.width
        shift = -self.lanes.products(self.model.move(self.order[position]))
        entry = self.by_top_bit[top_bit] = (
            position, shift, 0 if self.once else self._from(position + 1)
        )  # fmt: skip
        return entry

    def scan(self, order: Sequence[int], skip: int, origin: int, record: Record) -> None:
        gauge, counts, by_top_bit = self.gauge, self.counts, self.by_top_bit
        ahead = self._from(skip) if skip else self.lanes.tops
        while top_bit := (gauge & ahead).bit_length():
            position, shift, ahead = by_top_bit[top_bit] or self._first_use(top_bit)
            gauge += shift
            counts[position] += 1
            record(origin + position)
        self.gauge = gauge

    def weights(self) -> Weights:
        return self.model.apply_counts(self.model.start, zip(self.order, self.counts))

    def state(self) -> Hashable:
        return self.gauge


class DistanceSearch(Search):
    """Let the compiled math.dist sort out the clear cases in floats, and ask the model the rest.

    Each z = y(x, 1) gets one more coordinate that makes its length `radius`. With v the weights
    over the rate, dist(v, z)² = |v|² + radius² − 2v·z, so a mistake is a point that is far away.
    """

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        rows = model.data.floats
        lengths = [hypot(1.0, *row) for row in rows]
        self.radius = radius = max(lengths)
        self.unit = model.rate * model.data_unit
        self.margin = model.margin / (self.unit * model.data_unit)
        sizes = (radius, self.margin, *self._rounded(), float(model.settings.rate))
        if max(map(abs, sizes)) > 1e60 or model.settings.rate < 1e-60:
            raise OverflowError
        self.points = [
            (*row, 1.0, pad) if target else (*map(neg, row), -1.0, pad)
            for row, target, length in zip(rows, model.data.targets, lengths)
            for pad in [sqrt((radius - length) * (radius + length))]
        ]
        self.pending: list[int] = []

    def weights(self) -> Weights:
        if self.pending:
            self._weights = self.model.apply_all(self._weights, self.pending)
            self.pending.clear()
        return self._weights

    def _rounded(self) -> tuple[float, ...]:
        return (*[value / self.unit for value in self._weights], 0.0)

    def scan(self, order: Sequence[int], skip: int, origin: int, record: Record) -> None:
        self.weights()
        v, points, radius, pending = self._rounded(), self.points, self.radius, self.pending
        moving = len(v) - (1 if self.model.rule.learn_bias else 2)
        fixed = v[moving:]
        # Rounding moves dist² by a few ulps of (|v| + radius)² per coordinate, and each update
        # moves v by an ulp of |v| + radius. 2^-48 is 32 ulps, so `doubt` covers both with room.
        level, floor = radius * radius - 2 * self.margin, (len(v) + 8) * 2**-48
        doubt_of_level, drift_rate, drift = (
            floor * (radius * radius + self.margin),
            radius * 2**-48,
            0.0,
        )
        visits = enumerate(order[skip:], origin + skip)
        while True:
            length = hypot(*v)
            square = length * length
            drift += (length + radius) * drift_rate
            doubt = square * floor + doubt_of_level + drift
            low = square + level - doubt
            near = sqrt(low) if low > 0 else 0.0
            for visit, index in visits:  # noqa: B007
                if (gap := dist(v, points[index])) >= near and (
                    gap * gap > low + 2 * doubt or self.model.needs_update(self.weights(), index)
                ):
                    break
            else:
                return
            v = (*map(add, v[:moving], points[index]), *fixed)
            pending.append(index)
            record(visit)
            if self.once:
                return


def score_bound(model: Model, updates: int) -> int:
    """No |YN − limit| passes this within so many updates.

    An update on z adds 2·rate·(v·z) + rate²|z|² to |v|², and v·z is at most the margin (plus
    what a frozen bias contributes). Cauchy-Schwarz turns the bound on |v| into one on v·z.
    """
    points = map(model.data.whole.__getitem__, model.order(0))
    longest = max([sum(map(mul, point, point)) for point in points])
    slack = model.margin + (0 if model.rule.learn_bias else abs(model.start[-1]) * model.data_unit)
    growth = 2 * model.rate * slack + model.rate**2 * longest
    square = sum(map(mul, model.start, model.start)) + updates * growth
    return int(isqrt(square * longest) + model.margin + 2)


def choose_search(model: Model, epochs: int) -> Search:
    if type(model) is not Model:
        return Search(model)
    if model.settings.exact and model.settings.order != "shuffle":
        count = len(model.order(0))
        if count * (2 * model.data_unit.bit_length() + MIN_LANE) <= MAX_PACKED_BITS:
            bound = score_bound(model, epochs * count)
            if count * bound.bit_length() <= MAX_PACKED_BITS:
                return PackedSearch(model, bound)
    try:
        return DistanceSearch(model)
    except (OverflowError, ZeroDivisionError, InputError):  # numbers that floats cannot stand for
        return Search(model)
