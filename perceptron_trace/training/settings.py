"""The arguments of train(), checked."""

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..data.arrays import as_list
from ..data.dataset import Dataset
from ..errors import InputError, brief
from ..exact import Value, named, whole
from .rule import Rule

MAX_EPOCHS = 10**10
Order = tuple[int, ...] | str | None


class Settings(NamedTuple):
    start: tuple[Value, ...]  # [*w, b], for each class in turn where there are several
    rate: Value
    order: Order
    seed: int | str | None
    max_epochs: int
    epochs: int | None
    exact: bool
    rule: Rule
    fractions: bool  # Fraction in, Fraction out
    rivals: str | None = None

    @classmethod
    def of(
        cls,
        data: Dataset,
        *,
        w: Any = None,
        b: Any = 0,
        rate: Any = 1,
        order: Any = None,
        seed: Any = None,
        max_epochs: Any = 1000,
        epochs: Any = None,
        exact: bool = True,
        rule: Rule = Rule(),  # noqa: B008 (a Rule is immutable)
        rivals: str | None = None,
    ) -> "Settings":
        if not isinstance(rule, Rule):
            raise InputError(
                f'rule must be a Rule, such as Rule(tie="positive"), not {brief(rule)}.'
            )
        start = checked_start(data, w, b, several=rivals is not None)
        rate, order = checked_rate(rate), checked_order(order, len(data))
        if order != "shuffle":
            seed = None
        elif seed is None:
            seed = random.randrange(10**6)  # on record, so that the run can be repeated
        elif not isinstance(seed, str):
            seed = whole("seed", seed, -(2**64), 2**64)
        return cls(
            start,
            rate,
            order,
            seed,
            whole("max_epochs", max_epochs, 1, MAX_EPOCHS),
            None if epochs is None else whole("epochs", epochs, 1, MAX_EPOCHS),
            bool(exact),
            rule,
            Fraction in data.kinds or Fraction in map(type, (*start, rate, rule.margin)),
            rivals,
        )


def checked_start(data: Dataset, w: Any, b: Any, several: bool) -> tuple[Value, ...]:
    features, count = len(data.columns), len(data.classes) if several else 1
    rows = [[0] * features] * count if w is None else as_list(w, "w") if several else [w]
    biases = as_list(b, "b") if several and hasattr(b, "__len__") else [b] * count
    if len(rows) != count or len(biases) != count:
        raise InputError(f"There are {count} classes. Give a row of w and a b for each.")
    start = []
    for row, bias in zip(rows, biases):
        if len(row := as_list(row, "w")) != features:
            raise InputError(
                f"w has {len(row)} number(s) and the data has {features} feature(s). "
                "Give one weight per feature, and the bias as b."
            )
        start += [*(named("w", value) for value in row), named("b", bias)]
    return tuple(start)


def checked_rate(rate: Any) -> Value:
    value = named("rate", rate)
    if value <= 0:
        raise InputError(f"rate must be above 0, not {rate}.")
    return value


def checked_order(order: Any, count: int) -> Order:
    if order is None or (isinstance(order, str) and order == "shuffle"):
        return order
    indices = as_list(order, 'order, unless it is "shuffle",')
    if not indices:
        raise InputError("order is empty. List the samples to visit.")
    if set(map(type, indices)) != {int} or min(indices) < 0 or max(indices) >= count:
        indices = [whole("Each index in order", index, 0, count - 1) for index in indices]
    return tuple(indices)


def from_one(numbers: Sequence[Any], count: int) -> list[int]:
    """An order that a person typed, as indices."""
    return [whole("Each sample in the order", number, 1, count) - 1 for number in numbers]


def shuffled(count: int, seed: object, epoch: int) -> list[int]:
    """Built on random() alone, the one draw that Python promises never to change."""
    draw = random.Random(f"{seed}:{epoch}").random
    return sorted(range(count), key=[draw() for _ in range(count)].__getitem__)
