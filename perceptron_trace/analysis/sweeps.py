"""Many runs on one data set, from other starts and in other orders."""

from collections.abc import Sequence
from itertools import permutations
from math import factorial
from typing import Any

from ..data.arrays import as_list
from ..data.dataset import Dataset
from ..errors import InputError, choose
from ..exact import whole
from ..training.loop import learn, prepare
from ..training.run import Run
from ..training.settings import shuffled

MAX_RUNS = 50_000


def sweep_runs(
    data: Any, labels: Any = None, *, starts: Any = None, orders: Any = None, **arguments: Any
) -> list[Run]:
    dataset = Dataset.of(data, labels).binary(arguments.pop("positive", None))
    for varied, given, names in (("starts", starts, ("w", "b")), ("orders", orders, ("order",))):
        if given is not None and any(arguments.get(name) is not None for name in names):
            raise InputError(f"{varied} takes the place of {' and '.join(names)}. Give only one.")
    beginnings: list[dict[str, Any]] = [{}]
    if starts is not None:
        rows = [as_list(start, "Each start") for start in as_list(starts, "starts")]
        if {len(row) for row in rows} != {len(dataset.columns) + 1}:
            raise InputError(f"Each start must be [*w, b]: {len(dataset.columns) + 1} numbers.")
        beginnings = [{"w": row[:-1], "b": row[-1]} for row in rows]
    most = MAX_RUNS // len(beginnings)
    seed = arguments.get("seed") or 0
    ways = (
        [{}]
        if orders is None
        else [{"order": o} for o in _orders(orders, len(dataset), seed, most)]
    )
    if not 0 < len(ways) <= most:
        raise InputError(f"A sweep has from 1 to {MAX_RUNS} runs. Change starts or orders.")
    return [
        learn(prepare(dataset, **arguments | start | way)) for start in beginnings for way in ways
    ]


def _orders(orders: Any, count: int, seed: object, most: int) -> Sequence[Any]:
    if isinstance(orders, str):
        choose("orders, if not a list or a count,", orders, ["all"])
        if factorial(min(count, 20)) > most:
            raise InputError(
                f"{count} samples have too many orders: a sweep has at most {MAX_RUNS} runs. "
                "Ask for some random ones, such as orders=200 (--orders 200)."
            )
        return list(permutations(range(count)))
    if not hasattr(orders, "__iter__"):
        return [shuffled(count, seed, turn) for turn in range(whole("orders", orders, 1, most))]
    return as_list(orders, "orders")


def by_answer(runs: Sequence[Run]) -> list[list[Run]]:
    """Runs that ended alike, the commonest ending first."""
    groups: dict[Any, list[Run]] = {}
    for run in runs:
        weights = tuple(run.state(run.length, lossless=True).weights)
        groups.setdefault((weights, run.outcome), []).append(run)
    return sorted(groups.values(), key=len, reverse=True)
