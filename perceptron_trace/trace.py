"""train() and Trace: a run, with its views attached."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .analysis import predictions, readouts
from .data.dataset import Dataset
from .output import Path
from .results import Lazy, Printable
from .training.loop import Interrupted, learn, prepare
from .training.rule import Rule
from .training.run import Cycle, Run
from .training.step import BaseStep
from .views import explain, formats, tables
from .views.progress import progress
from .views.words import Words, words

if TYPE_CHECKING:  # imported where they are used, so that a script starts quickly
    from .views.report import Page
    from .views.svg import Picture

BaseStep.explainer = explain.explain


class Trace(Printable, Lazy[Any]):
    """Every step of a run, as a sequence that never changes.

    >>> trace = train([[(3, 6), 1], [(4, 2), 1], [(2, 1), -1]])
    >>> len(trace), trace.epochs, trace.updates_per_epoch
    (21, 7, [2, 1, 1, 2, 1, 2, 0])
    """

    def __init__(self, run: Run, timelines: Sequence[Run] = ()) -> None:
        Lazy.__init__(self, run.length, run.steps)
        self._run, self._timelines = run, tuple(timelines or [run])

    @property
    def run(self) -> Run:
        """The record behind the steps. Not for scripts: it may change between releases."""
        return self._run

    @property
    def timelines(self) -> Sequence[Run]:
        return self._timelines

    @property
    def data(self) -> Dataset:
        return self._run.data

    @property
    def w(self) -> Any:
        return self._run.state(len(self)).w

    @property
    def b(self) -> Any:
        return self._run.state(len(self)).b

    @property
    def weights(self) -> Any:
        """[*w, b]"""
        return self._run.state(len(self)).weights

    @property
    def misclassified(self) -> int:
        """How many points the final weights get wrong."""
        return self._run.state(len(self)).misclassified

    @property
    def outcome(self) -> str:
        """ "converged", "cycle", "limit" or "interrupted"."""
        return self._run.outcome

    @property
    def cycle(self) -> Cycle | None:
        return self._run.cycle

    @property
    def epochs(self) -> int:
        return self._run.epochs

    @property
    def updates(self) -> Sequence[Any]:
        """The steps that updated."""
        return Lazy(len(self._run.marks), self._run.update_steps)

    @property
    def updates_per_epoch(self) -> list[int]:
        return self._run.updates_per_epoch()

    def predict(self, X: Any) -> list[Any]:
        """The class of each point, in the labels that training was given."""
        names = self.data.answers
        return [names[target] for target in predictions.predicted(self._run, X)]

    def accuracy(self, data: Any, labels: Any = None) -> float:
        """The share of other labelled points that the final weights get right."""
        test = Dataset.of(data, labels)
        return predictions.hits(self._run, test) / len(test)

    def _table(self, say: Words, for_programs: bool, **options: Any) -> formats.Table:
        table = tables.run_table(self._run, say, for_programs=for_programs, **options)
        of_steps = options.get("rows", "visits") in ("visits", "updates", "epochs")
        return tables.framed(table, self._run, say, verdict=of_steps)

    def table(  # type: ignore[override]
        self,
        format: str | None = None,
        rows: str = "visits",
        lang: str | None = None,
        *,
        steps: Any = None,
        columns: str | Iterable[str] | None = None,
        notation: str | Iterable[str] | None = None,
        full: bool | None = None,
        path: Path | None = None,
    ) -> str:
        """The run as a table.

        - format: text, markdown, html, latex, csv or json. Text is cut to the screen unless `full`.
        - rows: visits, updates, epochs, cases, loss, dual, gram, pocket or averaged.
        - steps: a step number or (first, last), from 1. For the loss, the step to look at.
        - notation: bias-first, bias-last, normalized or targets, or two of them.
        - path: write the complete table there, in the format of its suffix, and return "".

        >>> trace = train([[(3, 6), 1], [(4, 2), 1], [(2, 1), -1]])
        >>> trace.table("csv", "updates", columns="step,loss").splitlines()[2]
        '3,7,'
        """
        return super().table(
            format, lang=lang, full=full, path=path,
            rows=rows, steps=steps, columns=columns, notation=notation,
        )  # fmt: skip

    def plot(
        self, kind: str | None = None, *, step: int | None = None, lang: str | None = None
    ) -> "Picture":
        """An SVG picture: the "boundary" after a step, a "filmstrip" of updates, or "curves".

        >>> train([[(3, 6), 1], [(2, 1), -1]]).plot(step=2)[:4]
        '<svg'
        """
        from .views.plots import plot

        return plot(self._run, words(lang), kind, step)

    def report(
        self, format: str | None = None, *, lang: str | None = None, path: Path | None = None
    ) -> "Page":
        """A lesson on this run: "markdown", or "html" with a step player. `path` also saves it."""
        from .views.report import report

        format = format or formats.format_of(path or "", "html" if path else "markdown")
        return report(self._run, words(lang), format, path)

    def debug(self, commands: Iterable[str] | None = None, *, lang: str | None = None) -> None:
        """Open the debugger, or just run these commands in it."""
        from .debugger.shell import debug

        debug(self, commands, lang)

    def save(self, path: Path) -> None:
        """Write the data, the settings and the run to a JSON file, exactly."""
        from .training.storage import save

        save(path, self._timelines, self._run)

    @classmethod
    def open(cls, path: Path) -> "Trace":
        """Read a saved trace, with any forks that the debugger saved in it."""
        from .training.storage import restore

        timelines, current = restore(path)
        return cls(current, timelines)

    def dual(self) -> "Dual":
        """The dual form: `alpha` and `gram`. Like the next two, it prints and has `table`.

        >>> train([(3, 3), (4, 3), (1, 1)], [1, 1, -1]).dual().alpha
        [2, 0, 5]
        """
        return Dual(self._run)

    def pocket(self) -> "Pocket":
        """The first `w` and `b` with the fewest mistakes: its `step` and `misclassified` too."""
        return Pocket(self._run)

    def averaged(self) -> "Averaged":
        """The mean `w` and `b` over all visits."""
        return Averaged(self._run)

    def __repr__(self) -> str:
        return f"<Trace: {self.outcome} after {len(self)} steps; w={self.w}, b={self.b}>"


class _Readout(Printable):
    run: Run

    def _table(self, say: Words, for_programs: bool, **options: Any) -> formats.Table:
        rows = type(self).__name__.lower()
        return Trace(self.run)._table(say, for_programs, **{"rows": rows} | options)


class Dual(readouts.Dual, _Readout):
    """`alpha` and `gram`, with a table of α after each update."""


class Pocket(readouts.Pocket, _Readout):
    """The best `w` and `b` of a run, their `step` and `misclassified`, with a table."""


class Averaged(readouts.Averaged, _Readout):
    """The mean `w` and `b` over all visits, with a table."""


def traced(data: Any, labels: Any = None, *, lang: str | None = None, **arguments: Any) -> Trace:
    """Train. After Ctrl-C, the KeyboardInterrupt has the run so far as its `trace`."""
    model = prepare(data, labels, **arguments)
    try:
        with progress(lang) as show:
            return Trace(learn(model, progress=show))
    except Interrupted as interrupt:
        interrupt.trace = Trace(interrupt.run)
        raise


def train(
    data: Any,
    labels: Any = None,
    *,
    w: Any = None,
    b: Any = 0,
    rate: Any = 1,
    order: Any = None,
    seed: int | str | None = None,
    max_epochs: int = 1000,
    epochs: int | None = None,
    positive: Any = None,
    exact: bool = True,
    rule: Rule = Rule(),  # noqa: B008 (a Rule is immutable)
) -> Trace:
    """Train a perceptron on (x, y) pairs, or on points and labels, and record every visit.

    - w, b: the start.
    - order: sample indices, which may repeat, or "shuffle" for a new order each epoch from `seed`.
    - max_epochs: a cap. `epochs` runs exactly so many, whatever happens.
    - positive: the label that is +1.
    - exact: False computes in floats.
    - rule: a textbook's conventions.

    >>> trace = train([[(3, 6), 1], [(4, 2), 1], [(2, 1), -1]])
    >>> trace.w, trace.b, trace.outcome
    ([-1, 4], -3, 'converged')
    """
    return traced(
        data, labels, w=w, b=b, rate=rate, order=order, seed=seed, max_epochs=max_epochs,
        epochs=epochs, positive=positive, exact=exact, rule=rule,
    )  # fmt: skip


def train_batch(data: Any, labels: Any = None, **arguments: Any) -> Trace:
    """Gradient descent on the whole loss, with the arguments of `train`. A step is an epoch.

    >>> step = train_batch([[(3, 6), 1], [(4, 2), 1], [(2, 1), -1]])[0]
    >>> step.indices, step.gradient
    ([0, 1, 2], [-5, -7, -1])
    """
    return traced(data, labels, kind="batch", **arguments)


def train_multiclass(
    data: Any, labels: Any = None, *, rivals: str = "top", **arguments: Any
) -> Trace:
    """A weight vector per class. A mistake corrects the "top" rival, or "all" that tie or win.

    >>> train_multiclass([(0, 0), (1, 1), (-1, 1)], [0, 1, 2], rivals="all").w
    [[0, -2], [2, 0], [-2, 0]]
    """
    return traced(data, labels, kind="multiclass", rivals=str(rivals), **arguments)
