"""Follow a student's rows with a model: what should each row be, given the rows before it?"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..training.model import Model, Weights, as_float
from ..training.step import State, Step
from .answers import Entry


class _Place(NamedTuple):
    """The next visit."""

    number: int
    epoch: int
    position: int
    order: Sequence[int]


class Follower:
    def __init__(self, model: Model, per: str, any_order: bool) -> None:
        self.model, self.per, self.any_order = model, per, any_order
        self.weights = model.start
        self.place = _Place(1, 0, 0, model.order(0))
        self.sizes = list(map(abs, self.values(model.start)))

    def values(self, weights: Weights) -> list[Any]:
        return [self.model.exactly(value, self.model.weight_unit) for value in weights]

    def misfits(self, row: list[Entry], weights: Weights) -> list[int]:
        """The cells of the row that are not these weights."""
        cells = zip(row, self.values(weights), self.sizes)
        return [
            j for j, (entry, v, size) in enumerate(cells) if not entry.fits(v, max(size, abs(v)))
        ]

    def _ahead(self) -> Iterator[tuple[_Place, int]]:
        """The coming visits: enough of them to have seen every sample."""
        number, epoch, position, order = self.place
        for _ in range(2 * len(order)):
            if position == len(order):
                epoch, position, order = epoch + 1, 0, self.model.order(epoch + 1)
            yield _Place(number, epoch, position, order), order[position]
            number, position = number + 1, position + 1

    def choices(self) -> Iterator[tuple[_Place, int, Weights | None]]:
        """What the next row may be: the visit, its sample, and the weights if it updates."""
        for place, index in self._ahead():
            if self.model.needs_update(self.weights, index):
                yield place, index, self.model.apply(self.weights, index)
                if not self.any_order:
                    return
            elif self.per == "visit":
                yield place, index, None
                return

    def expected(self, row: list[Entry] | None = None) -> Step | None:
        """The right next step: of several, the nearest to the student's row."""
        choices = list(self.choices())
        if not choices:
            return None
        place, index, after = min(
            choices, key=lambda choice: len(self.misfits(row or [], choice[2] or self.weights))
        )
        before = State(self.model, self.weights, lossless=True)
        moved = State(self.model, after, lossless=True) if after else before
        return Step(place.number, place.epoch + 1, index, before, moved)

    def accept(self, row: list[Entry] | None) -> bool:
        """Move on if this row is right."""
        for place, _, after in self.choices():
            if not (self.misfits(row, after or self.weights) if row else after):
                self._move(place, after)
                return True
        return False

    def adopt(self, row: list[Entry] | None) -> None:
        """Go on from a wrong row, as the student did."""
        place = next(self.choices(), [next(self._ahead())[0]])[0]
        if row and self.per == "update":  # they may have updated rightly on the wrong sample
            visits = ((p, self.model.apply(self.weights, index)) for p, index in self._ahead())
            place = next((p for p, after in visits if not self.misfits(row, after)), place)
        unit, exact = self.model.weight_unit, self.model.settings.exact
        given = tuple(e.value * unit if exact else as_float(e.value) for e in row or ())
        self._move(place, given if row and self.misfits(row, self.weights) else None)

    def _move(self, place: _Place, after: Weights | None) -> None:
        position = len(place.order) if after and self.model.rule.restart else place.position + 1
        self.place = place._replace(number=place.number + 1, position=position)
        if after:
            self.weights = after
            self.sizes = [max(size, abs(v)) for size, v in zip(self.sizes, self.values(after))]

    def is_done(self) -> bool:
        order = self.model.order(self.place.epoch + 1)
        return not any(self.model.needs_update(self.weights, index) for index in order)
