"""Gradient descent on the whole loss: one step is one epoch."""

from collections.abc import Sequence

from .model import Model, Weights


class BatchModel(Model):
    kind = "batch"
    stride = 16
    _last: tuple[Weights, list[int]] = ((), [])

    def order(self, epoch: int) -> Sequence[int]:
        return (0,)

    def members(self, weights: Weights) -> list[int]:
        """The samples that the gradient is summed over."""
        if self._last[0] is not weights:
            if self.margin:
                everyone = range(len(self.data))
                found = [i for i in everyone if Model.needs_update(self, weights, i)]
            else:
                found = self.misclassified(weights)
            if isinstance(order := self.settings.order, tuple):
                found = list(filter(set(found).__contains__, order))
            self._last = weights, found
        return self._last[1]

    def descent(self, weights: Weights) -> Weights:
        """Σ y(x, 1) over the members, which is minus the gradient."""
        return self.total(self.members(weights))

    def needs_update(self, weights: Weights, index: int) -> bool:
        return bool(self.members(weights))

    def apply(self, weights: Weights, index: int) -> Weights:
        return self.corrected(weights, (self.descent(weights), 1))
