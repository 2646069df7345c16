"""The one training loop: epochs, and the reasons to stop."""

from collections.abc import Callable, Hashable
from time import monotonic
from typing import Any

from ..data.dataset import Dataset
from ..errors import InputError
from .batch import BatchModel
from .model import Model, finite
from .multiclass import MulticlassModel, with_classes
from .run import Branch, Cycle, Run
from .search import choose_search
from .settings import Settings, checked_order, checked_rate, checked_start

MODELS = {model.kind: model for model in (Model, BatchModel, MulticlassModel)}
REMEMBERED = 1024  # epochs whose weights are all kept, so that a cycle shows at its first repeat
Progress = Callable[[int, int], None]  # epochs and updates so far


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during training. `run` holds the epochs that were finished."""

    run: Run
    trace: Any


def prepare(
    data: Any, labels: Any = None, *, kind: str = "online", positive: Any = None, **arguments: Any
) -> Model:
    dataset = Dataset.of(data, labels)
    if kind != "multiclass":
        dataset = dataset.binary(positive)
    elif positive is None:
        dataset = with_classes(dataset, arguments.get("w"))
    else:
        raise InputError("With a weight vector per class, no class is positive. Leave it out.")
    return MODELS[kind](dataset, Settings.of(dataset, **arguments))


def learn(
    model: Model,
    branch: Branch = Branch(),  # noqa: B008
    progress: Progress | None = None,
    most_epochs: int | None = None,
) -> Run:
    """Train to the end, or for `most_epochs` that have updates."""
    run, settings = Run(model, branch), model.settings
    marks, size, restart = run.marks, run.epoch_size, model.rule.restart
    cap = settings.epochs or settings.max_epochs
    if branch.epoch >= cap:  # a fork from the very end gets as many epochs again
        cap += branch.epoch
    shuffle = settings.order == "shuffle" and model.kind != "batch"
    order, origin, skip = run.order(branch.epoch), branch.origin, branch.at - branch.origin
    last = cap if most_epochs is None else min(cap, branch.epoch + most_epochs)
    record, due = marks.append, monotonic() + 1
    settled = max(branch.set_at, marks[-1] + 1 if marks else 0)  # since when nothing has changed
    try:
        search = choose_search(model, cap - branch.epoch)
        repeats = None if shuffle else _Repeats()
        if repeats and not skip:
            repeats.find(search.state(), branch.epoch)
        for epoch in range(branch.epoch, last):
            count = len(marks)
            search.scan(run.order(epoch) if shuffle else order, skip, origin, record)
            if len(marks) > count:
                settled = marks[-1] + 1
            elif settled <= origin:
                run.outcome = "converged"
                run.length = origin + size * (cap - epoch if settings.epochs else 1)
                break
            run.length = origin = settled if restart else origin + size
            skip = 0
            if repeats and (cycle := repeats.find(search.state(), epoch + 1)):
                run.outcome, run.cycle, repeats = "cycle", cycle, None
                if not settings.epochs:
                    break
            if progress and monotonic() > due:
                progress(epoch + 1, len(marks))
                due = monotonic() + 0.2
        run.final = tuple(map(finite, search.weights()))
    except KeyboardInterrupt:
        del marks[run.updates_before(run.length) :]
        run.outcome, run.cycle = "interrupted", None
        interrupt = Interrupted()
        interrupt.run = run
        raise interrupt from None
    if run.outcome == "converged" and model.rule.stop == "streak" and not settings.epochs:
        run.length = max(branch.at, _end_of_streak(run, settled))
    return run


class _Repeats:
    """Finds weights that come back: at once in a short run, by Brent's method in a long one."""

    def __init__(self) -> None:
        self.seen: dict[Hashable, int] = {}
        self.anchor: Hashable = None
        self.anchored = 0

    def find(self, state: Hashable, epochs: int) -> Cycle | None:
        if len(self.seen) < REMEMBERED:
            earlier = self.seen.setdefault(state, epochs)
        elif state == self.anchor:
            earlier = self.anchored
        else:
            if epochs >= 2 * self.anchored:
                self.anchor, self.anchored = state, epochs
            return None
        return Cycle(epochs - earlier, earlier + 1) if earlier < epochs else None


def _end_of_streak(run: Run, visit: int) -> int:
    """n correct visits in a row, and more if shuffling let a sample slip through unseen."""
    if run.settings.order != "shuffle" and not run.branch.parent:
        return visit + run.epoch_size
    unseen, end = set(run.order(run.epochs - 1)), visit + run.epoch_size
    while unseen or visit < end:
        unseen.discard(run.index_of(visit))
        visit += 1
    return visit


def fork(run: Run, at: int, changes: dict[str, Any], most_epochs: int | None = None) -> Run:
    """The same history up to position `at`, then another w, b, rate or order (with its seed)."""
    parent = run.segment(at)
    data, settings, now = parent.data, parent.settings, parent.state(at, lossless=True)
    start = tuple(value for row in now.rows for value in row)
    if "w" in changes or "b" in changes:
        given = checked_start(
            data, changes.get("w"), changes.get("b", 0), several=settings.rivals is not None
        )
        size = len(data.columns) + 1
        parts = ("w" if (i + 1) % size else "b" for i in range(len(start)))
        start = tuple(new if p in changes else old for p, new, old in zip(parts, given, start))  # type: ignore[misc]
    settings = settings._replace(start=start, rate=checked_rate(changes.get("rate", settings.rate)))
    if "order" in changes:
        order = checked_order(changes["order"], len(data))
        seed = changes.get("seed", settings.seed or 0) if order == "shuffle" else None
        settings = settings._replace(order=order, seed=seed)
    by_hand = "w" in changes or "b" in changes
    epoch = parent.epoch_of(at - 1) if at else 0
    origin = parent.epoch_start(epoch)
    at_end = at == parent.epoch_start(epoch + 1)
    if at and (at_end or "order" in changes or (by_hand and settings.rule.restart)):
        epoch, origin = epoch + 1, at
    branch = Branch(parent, at, epoch, origin, at if by_hand else parent.branch.set_at, changes)
    return learn(type(parent.model)(data, settings), branch, most_epochs=most_epochs)
