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
Finder = Callable[[Hashable, int], int]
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
    record, due, review = marks.append, monotonic() + 1, branch.epoch
    forget = branch.epoch + REMEMBERED
    work = max(size, len(model.data.rows))  # the smaller an epoch, the less often we look up
    settled = max(branch.set_at, marks[-1] + 1 if marks else 0)  # since when nothing has changed
    try:
        search = choose_search(model, cap - branch.epoch)
        # When were the weights first like this? The early epochs are all remembered.
        seen: dict[Hashable, int] = {} if skip else {search.state(): branch.epoch}
        find: Finder | None = None if shuffle else seen.setdefault
        for epoch in range(branch.epoch, last):
            count = len(marks)
            state = search.scan(run.order(epoch) if shuffle else order, skip, origin, record)
            if len(marks) > count:
                settled = marks[-1] + 1
            elif settled <= origin:
                run.outcome = "converged"
                run.length = origin + size * (cap - epoch if settings.epochs else 1)
                break
            run.length = origin = settled if restart else origin + size
            skip = 0
            if find and (earlier := find(state, epoch + 1)) <= epoch:
                run.outcome, run.cycle, find = (
                    "cycle",
                    Cycle(epoch + 1 - earlier, earlier + 1),
                    None,
                )
                if not settings.epochs:
                    break
            if epoch >= review:
                review = epoch + min(epoch - branch.epoch, 1 + 20_000 // work)
                search = search.quickest(
                    min(epoch - branch.epoch, last - epoch - 1), len(marks) - count
                )
                if epoch < forget:  # saved traces depend on where this happens
                    review = min(review, forget)
                elif find and seen:
                    find, seen = _brent(), {}
                if progress and monotonic() > due:
                    progress(epoch + 1, len(marks))
                    due = monotonic() + 0.2
        run.final = tuple(map(finite, search.weights()))
    except KeyboardInterrupt:
        run.interrupt(run.length)
        interrupt = Interrupted()
        interrupt.run = run
        raise interrupt from None
    if run.outcome == "converged" and model.rule.stop == "streak" and not settings.epochs:
        run.length = max(branch.at, _end_of_streak(run, settled))
    return run


def _brent() -> Finder:
    """Brent's method: remember one epoch, and move on to a new one at twice its number."""
    anchor: Hashable = None
    anchored = 0

    def find(state: Hashable, epoch: int) -> int:
        nonlocal anchor, anchored
        if state == anchor:
            return anchored
        if epoch >= 2 * anchored:
            anchor, anchored = state, epoch
        return epoch

    return find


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
    by_hand = "w" in changes or "b" in changes
    if by_hand:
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
    epoch = parent.epoch_of(at - 1) if at else 0
    origin = parent.epoch_start(epoch)
    at_end = at == parent.epoch_start(epoch + 1)
    if at and (at_end or "order" in changes or (by_hand and settings.rule.restart)):
        epoch, origin = epoch + 1, at
    branch = Branch(parent, at, epoch, origin, at if by_hand else parent.branch.set_at, changes)
    return learn(type(parent.model)(data, settings), branch, most_epochs=most_epochs)
