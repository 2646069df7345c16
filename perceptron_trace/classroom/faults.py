"""The usual ways to get the perceptron wrong, each as a model that the marker can replay."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..exact import fraction
from ..training.batch import BatchModel
from ..training.model import Model, Weights
from ..training.rule import TIES


class _ZeroIsRight(Model):
    """Tests YN < 0."""

    def needs_update(self, weights: Weights, index: int) -> bool:
        return bool(self.yn(weights, index) < self.margin)


class _ZeroIsRightOnceStarted(_ZeroIsRight):
    def needs_update(self, weights: Weights, index: int) -> bool:
        return not any(weights) or super().needs_update(weights, index)


class _WrongWay(Model):
    ways = (-1, -1)  # times the change of w, and of b

    def apply(self, weights: Weights, index: int) -> Weights:
        signs = [self.ways[0]] * (len(weights) - 1) + [self.ways[1]]
        moved = zip(signs, weights, super().apply(weights, index))
        return tuple(old + sign * (new - old) for sign, old, new in moved)


class _WeightsWrongWay(_WrongWay):
    ways = (-1, 1)


class _BiasWrongWay(_WrongWay):
    ways = (1, -1)


class _AlwaysAdds(Model):
    def apply(self, weights: Weights, index: int) -> Weights:
        return self.corrected(weights, (self.point(index), 1))


class _ZeroLabel(Model):
    """y = 0 makes YN 0, so every negative sample "updates", by nothing."""

    def sample(self, index: int) -> tuple[Weights, int]:
        return self.point(index), self.data.targets[index]


class _ZeroLabelUnrecorded(_ZeroLabel):
    def needs_update(self, weights: Weights, index: int) -> bool:
        return bool(self.data.targets[index]) and super().needs_update(weights, index)


class _StaleScores(Model):
    """Judges a whole epoch by the weights that it began with."""

    opening: Weights | None = None

    def order(self, epoch: int) -> Sequence[int]:
        self.opening = None
        return super().order(epoch)

    def needs_update(self, weights: Weights, index: int) -> bool:
        self.opening = self.opening or weights
        return super().needs_update(self.opening, index)


def faulty_models(right: Model) -> Iterator[tuple[str, Model]]:
    """Each cause with a model that has it. Where several fit, the earlier is the likelier."""
    data, settings, rule = right.data, right.settings, right.rule

    def changed(**changes: Any) -> Model:
        return Model(data, settings._replace(**changes))

    with suppress(InputError):  # too large for floats
        yield "float-rounding", changed(exact=False)
    yield from (("tie", changed(rule=replace(rule, tie=tie))) for tie in TIES if tie != rule.tie)
    yield "bias-not-updated", changed(rule=replace(rule, learn_bias=False))
    yield "restart", changed(rule=replace(rule, restart=not rule.restart))
    yield from (("rate", changed(rate=rate)) for rate in (1, 2 * fraction(settings.rate)))
    for cause, kinds in {
        "tie": (_ZeroIsRight, _ZeroIsRightOnceStarted),
        "update-sign": (_WrongWay, _WeightsWrongWay, _BiasWrongWay, _AlwaysAdds),
        "labels-0-1": (_ZeroLabel, _ZeroLabelUnrecorded),
        "batch": (BatchModel, _StaleScores),
    }.items():
        yield from ((cause, kind(data, settings)) for kind in kinds)
