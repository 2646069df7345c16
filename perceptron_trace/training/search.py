"""Where is the next mistake? Three ways to find out, which always agree."""

from collections.abc import Callable, Hashable, Sequence
from math import dist, hypot, isqrt, sqrt
from operator import add, length_hint, mul
from typing import Any

from ..errors import InputError
from .lanes import Gauge, Lanes
from .model import MAX_GRAM_BITS, Model, Weights

Record = Callable[[int], None]
QUICK_TO_PACK = 6000  # bits of data that take no longer to pack than to set out as floats
FLOAT_RANGE = 1e60  # sizes from its inverse up to it can be squared and summed safely


class Search:
    """Ask the model about each sample in turn. This works for every model and every number."""

    def __init__(self, model: Model) -> None:
        self.model, self.once = model, model.rule.restart
        self._weights = model.start

    def scan(self, order: Sequence[int], skip: int, origin: int, record: Record) -> Hashable:
        """One epoch, from position `skip`: correct each mistake, and record origin + its position.
        Under the restart rule, stop at the first. Returns `state()`."""
        model = self.model
        for visit, index in enumerate(order[skip:], origin + skip):
            if model.needs_update(self._weights, index):
                self._weights = model.apply(self._weights, index)
                record(visit)
                if self.once:
                    break
        return self._weights

    def weights(self) -> Weights:
        return self._weights

    def state(self) -> Hashable:
        """Equal at two moments exactly when the weights are."""
        return self._weights

    def quickest(self, epochs: int, updates: int) -> "Search":
        """The search to go on with, after so many epochs, of which the last made `updates`."""
        return self


class Ledger(Lanes):
    """The exact change of the weights since the start, as one number that is cheap to add to.

    The bounds are proved. An update on z adds 2·rate·(v·z) + rate²|z|² to |v|², and v·z is then
    at most the margin, plus what a frozen bias gives. That bounds |v|, and Cauchy-Schwarz v·z.
    """

    def __init__(self, model: Model, epochs: int) -> None:
        self.model, start = model, model.start
        longest = (int(max(model.data.lengths) * 1024.001) + 1) * model.data_unit // 1024 + 1
        slack = model.margin + (0 if model.rule.learn_bias else abs(start[-1]) * model.data_unit)
        growth = 2 * model.rate * slack + (model.rate * longest) ** 2
        size = isqrt(sum(map(mul, start, start)) + epochs * len(model.order(0)) * growth) + 1
        self.score_bound = size * longest + model.margin + 1
        super().__init__(len(start), 2 * size)

    def entry(self, index: int) -> int:
        model = self.model
        point = model.point(index) if model.rule.learn_bias else (*model.point(index)[:-1], 0)
        return int(self.pack(point) * model.rate * model.data.signs[index])

    def weights(self, total: int) -> Weights:
        return tuple(map(add, self.model.start, self.unpack(total)))


class PackedSearch(Search):
    """The dual form: keep every YN in one big integer, and subtract a Gram row at each update.

    Correct visits cost nothing. The ledger rides in the same integer, above the YNs.
    """

    def __init__(self, model: Model, ledger: Ledger, total: int = 0) -> None:
        super().__init__(model)
        self.order, self.ledger = model.order(0), ledger
        columns, limits = model.signed_columns(self.order), model.limits(self.order, model.margin)
        self.gauge = gauge = Gauge(columns, limits, ledger.score_bound)
        self.bits, self.tops = gauge.bits, gauge.tops
        # The extra `tops` keeps the whole number positive, which Python masks without copying.
        self.reading = gauge.read(ledger.weights(total)) + (total + ledger.tops << gauge.bits)
        self.by_top_bit: list[Any] = [None] * (gauge.bits + 1)

    def _from(self, position: int) -> int:
        """A mask of the top bits from this position on."""
        return self.tops >> position * self.gauge.width

    def _first_use(self, top_bit: int) -> tuple[int, int, int]:
        position = self.gauge.count - top_bit // self.gauge.width
        index = self.order[position]
        change = (self.ledger.entry(index) << self.bits) - self.gauge.products(
            self.model.move(index)
        )
        self.by_top_bit[top_bit] = position, change, 0 if self.once else self._from(position + 1)
        return self.by_top_bit[top_bit]  # type: ignore[no-any-return]

    def scan(self, order: Sequence[int], skip: int, origin: int, record: Record) -> Hashable:
        reading, by_top_bit = self.reading, self.by_top_bit
        ahead = self._from(skip) if skip else self.tops
        while top_bit := (reading & ahead).bit_length():
            position, change, ahead = by_top_bit[top_bit] or self._first_use(top_bit)
            reading += change
            record(origin + position)
        self.reading = reading
        return reading >> self.bits

    def state(self) -> int:
        return self.reading >> self.bits

    def weights(self) -> Weights:
        return self.ledger.weights(self.state() - self.ledger.tops)


class DistanceSearch(Search):
    """Let the compiled math.dist sort out the clear cases in floats, and ask the model the rest.

    Each z = rate·y(x, 1) gets one more coordinate that makes its length `radius`. Then
    dist(v, z)² = |v|² + radius² − 2v·z, so a mistake is a point that is far from the weights v.
    In a float run v is the weights themselves. In an exact run, the ledger has the true ones.
    """

    def __init__(self, model: Model, ledger: Ledger | None) -> None:
        super().__init__(model)
        self.ledger, self.total, self.v = ledger, 0, self._rounded(model.start)
        data, rate = model.data, float(model.settings.rate)
        self.level = rate * max(data.lengths)  # its square is radius² − 2·rate·margin
        self.radius = radius = hypot(self.level, sqrt(2 * rate * float(model.rule.margin)))
        if max(radius, hypot(*self.v)) > FLOAT_RANGE or rate < 1 / FLOAT_RANGE:
            raise OverflowError
        self.points = []
        for x, y, length in zip(data.floats, data.signs, data.lengths):
            by, size = rate * y, rate * length
            lift = sqrt((radius - size) * (radius + size))
            self.points.append((*x, by, lift) if by == 1 else (*[by * v for v in x], by, lift))
        self.moves: list[Any] = [None] * len(data)
        self.lined_up: tuple[Sequence[int], list[tuple[float, ...]]] = (), []

    def _rounded(self, weights: Weights) -> tuple[float, ...]:
        return (*[value / self.model.weight_unit for value in weights], 0.0)

    def _first_use(self, index: int) -> tuple[tuple[float, ...], int]:
        still = (0.0,) if self.model.rule.learn_bias else (0.0, 0.0)
        move = self.points[index][: -len(still)] + still
        self.moves[index] = move, self.ledger.entry(index) if self.ledger else 0
        return self.moves[index]  # type: ignore[no-any-return]

    def _doubt(self, reach: float, visits: int) -> tuple[tuple[float, ...], float]:
        """While |v| and the radius are within `reach`, a point nearer to v than this `pole` is
        correct, and one farther by more than `band` is a mistake.

        Rounding moves dist² by a few ulps of reach² per coordinate, and each update moves v by an
        ulp of reach. 2^-48 is 32 ulps, which covers both with room.
        """
        doubt = 2**-48 * reach * ((len(self.v) + 8) * reach + visits * self.radius)
        if 2 * doubt > self.level**2:
            return (0.0,) * len(self.v), float("inf")
        height = sqrt(self.level**2 - doubt)
        return (*[0.0] * (len(self.v) - 1), height), 2 * doubt / height

    def scan(self, order: Sequence[int], skip: int, origin: int, record: Record) -> Hashable:
        if self.lined_up[0] is not order:
            self.lined_up = order, list(map(self.points.__getitem__, order))
        v, total, moves, last = (
            self._rounded(self.weights()),
            self.total,
            self.moves,
            len(order) - 1,
        )
        ahead = iter(self.lined_up[1][skip:])
        reach = near = -1.0
        while True:
            if near >= reach:
                reach = 2 * (hypot(*v) + self.radius)
                pole, band = self._doubt(reach + self.radius, len(order))
                near = dist(v, pole) if pole[-1] else 0.0
            for point in ahead:
                if (gap := dist(v, point)) >= near:
                    break
            else:
                break
            position = last - length_hint(ahead)
            index = order[position]
            if gap <= near + band:
                self.v, self.total = v, total
                if not self.model.needs_update(self.weights(), index):
                    continue
            move, entry = moves[index] or self._first_use(index)
            v = tuple(map(add, v, move))
            total += entry
            record(origin + position)
            if self.once:
                break
            near = dist(v, pole) if pole[-1] else 0.0
        self.v, self.total = v, total
        return self.state()

    def weights(self) -> Weights:
        return self.ledger.weights(self.total) if self.ledger else self.v[:-1]

    def state(self) -> Hashable:
        return self.total + self.ledger.tops if self.ledger else self.v

    def quickest(self, epochs: int, updates: int) -> Search:
        """Pack the samples once that would have paid for itself. The costs are in nanoseconds."""
        if not self.ledger or self.model.settings.order == "shuffle":
            return self
        count, size = len(self.model.order(0)), len(self.v)
        bits = count * self.ledger.score_bound.bit_length()
        saved = count * (60 + 4 * size) + updates * (400 + 35 * size - bits / 18)
        setup = size * (250 * count + updates * bits / 10)
        if 4 * epochs * saved > setup and count * bits <= MAX_GRAM_BITS:
            return PackedSearch(self.model, self.ledger, self.total)
        return self


def choose_search(model: Model, epochs: int) -> Search:
    """The search to begin with, for a run of at most so many epochs."""
    if type(model) is not Model:
        return Search(model)
    try:
        ledger = Ledger(model, epochs) if model.settings.exact else None
        size = len(model.order(0)) * len(model.start) * (10 + model.data_unit.bit_length())
        if ledger and model.settings.order != "shuffle" and size <= QUICK_TO_PACK:
            return PackedSearch(model, ledger)
        return DistanceSearch(model, ledger)
    except (OverflowError, InputError):  # numbers that floats cannot stand for
        return Search(model)
