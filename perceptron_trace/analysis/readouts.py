"""Other readings of one run: the dual form, the pocket, the average, and some counts."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from ..cases import Case
from ..errors import InputError
from ..exact import fraction, plain
from ..training.batch import BatchModel
from ..training.run import Run
from ..vectors import Number

MAX_GRAM_ROWS = 3000


class Meaningless(InputError):
    """A question that does not apply to this kind of run."""

    def __init__(self, what: str, kind: str) -> None:
        super().__init__(f'"{what}" has no meaning for a {kind} run.')
        self.what = what


def require(run: Run, what: str, *kinds: str, forks: bool = True) -> None:
    if run.model.kind not in kinds:
        raise Meaningless(what, run.model.kind)
    if run.branch.parent and not forks:
        raise Meaningless(what, "forked")


def update_counts(run: Run, position: int) -> dict[int, int]:
    """How often each sample has updated, of those that have."""
    counts = ((index, bisect_left(marks, position)) for index, marks in run.marks_by_sample.items())
    return {index: count for index, count in counts if count}


def _outward(run: Run, value: Fraction) -> Number:
    return value if run.settings.fractions else plain(value.numerator, value.denominator)


class Dual:
    """The weights as the start plus Σ αᵢyᵢxᵢ, where αᵢ is the rate times sample i's updates."""

    def __init__(self, run: Run) -> None:
        require(run, "dual", "online", forks=False)
        self.run = run
        final = run.state(run.length)
        self.w, self.b = final.w, final.b
        self.alpha = [_outward(run, Fraction(value)) for value in self.alpha_at(run.length)]

    def alpha_at(self, position: int) -> list[Number]:
        rate = fraction(self.run.settings.rate)
        alpha: list[Number] = [0] * len(self.run.data)
        for index, count in update_counts(self.run, position).items():
            alpha[index] = rate * count
        return alpha

    def gram_row(self, index: int, lossless: bool = False) -> list[Number]:
        model = self.run.model
        convert = model.exactly if lossless else model.number
        points = (model.point(j)[:-1] for j in range(len(model.data)))
        products = model.products(points, model.point(index)[:-1])
        return [convert(product, model.data_unit**2) for product in products]

    @cached_property
    def gram(self) -> list[list[Number]]:
        """Every xᵢ·xⱼ."""
        if len(self.run.data) > MAX_GRAM_ROWS:
            raise InputError(f"The Gram matrix is limited to {MAX_GRAM_ROWS} samples. Use fewer.")
        return [self.gram_row(index) for index in range(len(self.run.data))]


class Pocket:
    """The first weights with the fewest mistakes. `changes` has (step number, mistakes) for each
    time the pocket was filled, beginning with step 0, the start."""

    def __init__(self, run: Run) -> None:
        require(run, "pocket", "online", "batch", "multiclass", forks=False)
        self.run = run
        self.changes = list(run.improvements)
        self.step, self.misclassified = self.changes[-1]
        best = run.state(self.step)
        self.w, self.b = best.w, best.b


class Averaged:
    """The mean of the weights after every visit, correct ones included."""

    def __init__(self, run: Run) -> None:
        require(run, "averaged", "online", forks=False)
        self.run, model = run, run.model
        total = [Fraction(value) for value in run.state(0, lossless=True).weights]
        for index, marks in run.marks_by_sample.items():
            # An update at visit v is part of the weights for the remaining length - v visits.
            share = Fraction(run.length * len(marks) - sum(marks), run.length)
            move = (Fraction(model.exactly(v, model.weight_unit)) for v in model.move(index))
            total = [value + share * moved for value, moved in zip(total, move)]
        self.exact_weights = total
        *self.w, self.b = (_outward(run, value) for value in total)


def case_counts(run: Run, start: int, stop: int) -> tuple[Counter[Case], Counter[Case]]:
    """The visits and the updates of each sign case."""
    require(run, "cases", "online")
    steps = run.update_steps(run.updates_before(start), run.updates_before(stop))
    updates = Counter(step.case for step in steps)
    if run.model.rule.tie != "mistake" or run.branch.parent or start >= stop:
        return Counter(step.case for step in run.steps(start, stop)), updates
    # Here a visit with no update is on its own side, so it is enough to count labels.
    positives = 0
    known: dict[Any, int] = {}
    for epoch in range(run.epoch_of(start), run.epoch_of(stop - 1) + 1):
        origin = run.epoch_start(epoch)
        part = max(start - origin, 0), min(stop, run.epoch_end(epoch)) - origin
        if part not in known:  # a whole epoch has the same labels however it is shuffled
            known[part] = sum(run.data.targets[i] for i in run.order(epoch)[part[0] : part[1]])
        positives += known[part]
    visits = updates.copy()
    for sign, count in (("+", positives), ("-", stop - start - positives)):
        updated = sum(n for case, n in updates.items() if case.value[0] == sign)
        visits[Case(sign * 2)] += count - updated
    return visits, updates


def cycle_counts(run: Run) -> dict[int, int]:
    """How often each sample updates in one period. Their y(x, 1), so weighted, sum to zero."""
    assert run.cycle
    first = run.cycle.start - 1
    start, stop = (
        run.updates_before(run.epoch_start(e)) for e in (first, first + run.cycle.period)
    )
    if run.model.kind == "batch":
        members = cast(BatchModel, run.model).members
        used = [i for step in run.update_steps(start, stop) for i in members(step.before.inner)]
    else:
        used = list(run.updated_samples[start - run.inherited : stop - run.inherited])
    return dict(sorted(Counter(used).items()))
