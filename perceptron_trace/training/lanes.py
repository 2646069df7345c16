"""Many scores at once, side by side in one of Python's big integers."""

from collections.abc import Iterable, Sequence
from operator import mul


class Lanes:
    """Whole-number rows zᵢ, packed so that a few multiplications give every v·zᵢ.

    Row 0 has the highest lane. A `gauge` holds limitᵢ − v·zᵢ + 2^(width − 1) in lane i, so the
    lane's top bit is set exactly when v·zᵢ <= limitᵢ. That holds while |limitᵢ − v·zᵢ| <= bound.

    >>> lanes = Lanes([(1, 2), (-3, 1), (0, 0)], bound=10)
    >>> lanes.flagged(lanes.gauge((1, 1), lanes.offset([0, 0, 0])))
    [1, 2]
    """

    def __init__(self, rows: Sequence[Sequence[int]], bound: int) -> None:
        self.count, self.width = len(rows), bound.bit_length() + 1
        self.columns = [self._pack(column) for column in zip(*rows)]
        self.tops = self._pack([1] * self.count) << self.width - 1

    def _pack(self, values: Sequence[int]) -> int:
        shift = self.width
        while len(values) > 1:  # in pairs: one lane at a time would take quadratic time
            odd = len(values) % 2
            pairs = zip(values[odd::2], values[odd + 1 :: 2])
            values = [*values[:odd], *[(high << shift) + low for high, low in pairs]]
            shift *= 2
        return values[0]

    def offset(self, limits: Sequence[int]) -> int:
        return self.tops + self._pack(limits) if any(limits) else self.tops

    def products(self, v: Iterable[int]) -> int:
        total: int = sum(map(mul, v, self.columns))
        return total

    def gauge(self, v: Iterable[int], offset: int) -> int:
        return offset - self.products(v)

    def count_flagged(self, gauge: int) -> int:
        return (gauge & self.tops).bit_count()

    def flagged(self, gauge: int) -> list[int]:
        bits = f"{gauge:0{self.count * self.width}b}"[:: self.width]
        return [row for row, bit in enumerate(bits) if bit == "1"]

    def excess(self, gauge: int) -> int:
        """Σ (limitᵢ − v·zᵢ) over the flagged rows, if that sum is within the bound too."""
        flags = gauge & self.tops
        kept = gauge & flags - (flags >> self.width - 1)
        return kept % ((1 << self.width) - 1)  # as casting out nines adds up decimal digits
