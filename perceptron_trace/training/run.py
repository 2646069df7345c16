"""The record of a run: where it updated. Everything else about it is derived from that.

A `visit` is a step's index, from 0. A `position` is a number of steps done, so 0 is the start.
Epochs count from 0 here.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from operator import mod, sub
from typing import Any, NamedTuple, Protocol

from .model import Model, Weights
from .step import STEP_TYPES, State


class Cycle(NamedTuple):
    """Epoch `start` (from 1) began with the same weights as the epoch `period` epochs later."""

    period: int
    start: int


class Branch(NamedTuple):
    """Where a what-if run leaves another. The steps before `at` are the parent's."""

    parent: "Run | None" = None
    at: int = 0
    epoch: int = 0  # the epoch that it starts in
    origin: int = 0  # the visit that this epoch began with
    set_at: int = 0  # the last position where the weights were set by hand
    changes: dict[str, Any] = {}  # noqa: RUF012 (never changed)


class Run:
    """The training loop fills a Run in; after that it does not change."""

    def __init__(self, model: Model, branch: Branch = Branch()) -> None:  # noqa: B008
        self.model, self.branch = model, branch
        self.data, self.settings = model.data, model.settings
        self.marks = array("q")  # the visits that updated
        if branch.parent:
            self.marks = branch.parent.marks[: branch.parent.updates_before(branch.at)]
        self.inherited = len(self.marks)
        self.length = branch.at
        self.outcome = "limit"
        self.cycle: Cycle | None = None
        self._order = branch.epoch, model.order(branch.epoch)
        self.epoch_size = len(self._order[1])
        self._checkpoints = [model.start]
        self._recent = 0, model.start
        self.final: Weights | None = None

    def segment(self, position: int) -> "Run":
        """The run whose settings hold at this position: this one, or one that it forked from."""
        run = self
        while run.branch.parent and position < run.branch.at:
            run = run.branch.parent
        return run

    def interrupt(self, length: int) -> None:
        """Keep only the first steps, as Ctrl-C does."""
        del self.marks[self.updates_before(length) :]
        self.length, self.outcome, self.cycle, self.final = length, "interrupted", None, None

    # The schedule

    def order(self, epoch: int) -> Sequence[int]:
        if self._order[0] != epoch and self.settings.order == "shuffle":
            self._order = epoch, self.model.order(epoch)
        return self._order[1]

    def epoch_start(self, epoch: int) -> int:
        branch = self.branch
        if branch.parent and epoch < branch.epoch:
            return branch.parent.epoch_start(epoch)
        passed, start = epoch - branch.epoch, branch.origin
        # Under the restart rule each update ends an epoch.
        if self.model.rule.restart and (cut := min(passed, len(self.marks) - self.inherited)):
            passed, start = passed - cut, self.marks[self.inherited + cut - 1] + 1
        return start + passed * self.epoch_size

    def epoch_end(self, epoch: int) -> int:
        return min(self.epoch_start(epoch + 1), self.length)

    def epoch_of(self, visit: int) -> int:
        run = self.segment(visit)
        cut = run.updates_before(visit) - run.inherited if run.model.rule.restart else 0
        epoch = run.branch.epoch + cut
        return epoch + (visit - run.epoch_start(epoch)) // run.epoch_size

    def index_of(self, visit: int) -> int:
        run = self.segment(visit)
        epoch = run.epoch_of(visit)
        return run.order(epoch)[visit - run.epoch_start(epoch)]

    @property
    def epochs(self) -> int:
        return self.epoch_of(self.length - 1) + 1 if self.length else 0

    # The updates

    def updates_before(self, position: int) -> int:
        return bisect_left(self.marks, position)

    def updates_in(self, epoch: int) -> int:
        start, end = self.epoch_start(epoch), self.epoch_end(epoch)
        return self.updates_before(end) - self.updates_before(start)

    def updates_per_epoch(self) -> list[int]:
        if self.branch.parent or self.model.rule.restart:
            return list(map(self.updates_in, range(self.epochs)))
        starts = range(0, (self.epochs + 1) * self.epoch_size, self.epoch_size)
        done = list(map(bisect_left, repeat(self.marks), starts))
        return list(map(sub, done[1:], done))

    @cached_property
    def updated_samples(self) -> Sequence[int]:
        """The sample of each of this run's own updates."""
        marks = memoryview(self.marks)[self.inherited :]
        if self.settings.order == "shuffle" or self.model.rule.restart:
            return array("I", map(self.index_of, marks))
        places = map(mod, map(sub, marks, repeat(self.branch.origin)), repeat(self.epoch_size))
        return array("I", map(list(self.order(0)).__getitem__, places))

    @cached_property
    def marks_by_sample(self) -> dict[int, Sequence[int]]:
        found: dict[int, Any] = defaultdict(lambda: array("q"))
        for index, visit in zip(self.updated_samples, memoryview(self.marks)[self.inherited :]):
            found[index].append(visit)
        return dict(sorted(found.items()))

    @cached_property
    def improvements(self) -> tuple[tuple[int, int], ...]:
        """(position, mistakes) for the start, and for each update that set a new fewest."""
        found: list[tuple[int, int]] = []
        for done, wrong in enumerate(self.model.wrong_counts(self.updated_samples)):
            if not found or wrong < found[-1][1]:
                found.append((self.marks[done - 1] + 1 if done else 0, wrong))
        return tuple(found)

    def _weights(self, updates: int) -> Weights:
        """The weights after so many of this run's own updates."""
        model, checkpoints = self.model, self._checkpoints
        if self.final and updates == len(self.marks) - self.inherited:
            return self.final
        stride = 2048 if model.additive else model.stride
        # The first jump makes every checkpoint, so that no later one has to wait.
        while updates >= stride and len(checkpoints) * stride <= len(self.updated_samples):
            done = (len(checkpoints) - 1) * stride
            block = self.updated_samples[done : done + stride]
            checkpoints.append(model.apply_all(checkpoints[-1], block))
        done, weights = self._recent
        if not updates - updates % stride <= done <= updates:
            done, weights = updates - updates % stride, checkpoints[updates // stride]
        if done < updates:
            weights = model.apply_all(weights, self.updated_samples[done:updates])
        self._recent = updates, weights
        return weights

    def state(self, position: int, lossless: bool = False) -> State:
        run = self.segment(position)
        weights = run._weights(run.updates_before(position) - run.inherited)
        return State(run.model, weights, lossless)

    def prepare(self) -> None:
        """Do now the one-off work that would make the first jump or question slow."""
        self._weights(max(0, len(self.marks) - self.inherited - 1))
        _ = self.marks_by_sample, self.state(self.length).loss

    # The steps

    def step(self, visit: int, lossless: bool = False) -> Any:
        return next(self.steps(visit, visit + 1, lossless))

    def steps(self, start: int, stop: int, lossless: bool = False) -> Iterator[Any]:
        if self.branch.parent and start < self.branch.at:
            yield from self.branch.parent.steps(start, min(stop, self.branch.at), lossless)
            start = self.branch.at
        if start >= stop:
            return
        model, marks, make = self.model, self.marks, STEP_TYPES[self.model.kind]
        state, done = self.state(start, lossless), self.updates_before(start)
        mark = marks[done] if done < len(marks) else -1
        for epoch in range(self.epoch_of(start), self.epoch_of(stop - 1) + 1):
            origin, end = self.epoch_start(epoch), min(stop, self.epoch_start(epoch + 1))
            for visit, index in enumerate(self.order(epoch)[start - origin : end - origin], start):
                before = state
                if visit == mark:
                    state = State(model, model.apply(state.inner, index), lossless)
                    done += 1
                    mark = marks[done] if done < len(marks) else -1
                yield make(visit + 1, epoch + 1, index, before, state)
            start = end

    def update_steps(self, start: int, stop: int, lossless: bool = False) -> Iterator[Any]:
        """The steps of updates number `start` up to `stop`, counted from 0."""
        if self.branch.parent and start < self.inherited:
            yield from self.branch.parent.update_steps(start, min(stop, self.inherited), lossless)
            start = self.inherited
        if start >= stop:
            return
        model, make = self.model, STEP_TYPES[self.model.kind]
        state = self.state(self.marks[start], lossless)
        for done in range(start, stop):
            visit, index = self.marks[done], self.updated_samples[done - self.inherited]
            before, state = state, State(model, model.apply(state.inner, index), lossless)
            yield make(visit + 1, self.epoch_of(visit) + 1, index, before, state)

    def updated_at(self, position: int) -> bool:
        """Whether the step that led to this position updated."""
        return self.next_update(position - 1) == position

    def next_update(self, position: int) -> int | None:
        """The position just after the next update."""
        done = self.updates_before(position)
        return self.marks[done] + 1 if done < len(self.marks) else None


class HasRun(Protocol):
    """A Trace, as the layers below it see one."""

    @property
    def run(self) -> Run: ...
    @property
    def timelines(self) -> Sequence[Run]: ...
