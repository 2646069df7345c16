"""A weight vector for each class. The highest score wins."""

from dataclasses import replace
from itertools import chain
from typing import Any

from ..data.arrays import as_list
from ..data.dataset import Dataset
from ..data.labels import key
from ..errors import InputError, choose
from .model import Model, Weights, finite
from .settings import Settings

RIVALS = ("top", "all")


def with_classes(data: Dataset, w: Any) -> Dataset:
    """Where the labels number the rows of w, a class may have no sample."""
    count = len(data.classes) if w is None else len(as_list(w, "w"))
    used = {target: key(data.classes[target]) for target in set(data.targets)}
    if w is not None and all(label in range(count) for label in used.values()):
        targets = tuple(range(count).index(used[target]) for target in data.targets)  # type: ignore[arg-type]
        if targets != data.targets or count != len(data.classes):
            data = replace(data, targets=targets, classes=tuple(range(count)), signed=False)
    return data if len(data.classes) > 1 else data.binary()


class MulticlassModel(Model):
    kind = "multiclass"
    stride = 64

    def __init__(self, data: Dataset, settings: Settings) -> None:
        choose("rivals", settings.rivals, RIVALS)
        if settings.rule.tie != "mistake":
            raise InputError('With a weight vector per class, a tie is always a "mistake".')
        super().__init__(data, settings)
        self._split: tuple[Weights, list[Weights]] = ((), [])

    def by_class(self, weights: Weights) -> list[Weights]:
        if self._split[0] is not weights:
            size = len(self.data.columns) + 1
            self._split = weights, [weights[i : i + size] for i in range(0, len(weights), size)]
        return self._split[1]

    def scores(self, weights: Weights, index: int) -> list[Any]:
        return self.products(self.by_class(weights), self.point(index))

    def yn(self, weights: Weights, index: int) -> Any:
        """How far the sample's own class is ahead of its best rival."""
        scores = self.scores(weights, index)
        return scores.pop(self.data.targets[index]) - max(scores)

    def is_wrong(self, yn: Any, index: int) -> bool:
        return bool(yn <= 0)

    def rivals(self, weights: Weights, index: int) -> list[int]:
        """The classes that an update moves away from this sample."""
        scores, own = self.scores(weights, index), self.data.targets[index]
        close = [k for k, s in enumerate(scores) if k != own and scores[own] - s <= self.margin]
        if close and self.settings.rivals == "top":
            return [max(close, key=scores.__getitem__)]
        return close

    def apply(self, weights: Weights, index: int) -> Weights:
        rows, point = list(self.by_class(weights)), self.point(index)
        signs = {self.data.targets[index]: 1} | dict.fromkeys(self.rivals(weights, index), -1)
        for k, y in signs.items():
            rows[k] = self.corrected(rows[k], (point, y))
        return tuple(chain.from_iterable(rows))

    @property
    def is_packed(self) -> bool:
        return False

    def measure(self, weights: Weights) -> tuple[Any, int]:
        behind = [-yn for i in range(len(self.data)) if (yn := self.yn(weights, i)) <= 0]
        return finite(sum(behind)), len(behind)

    def winner(self, scores: list[Any]) -> int:
        return scores.index(max(scores))
