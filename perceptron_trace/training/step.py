"""One step of a run. Its numbers are worked out when they are asked for."""

from collections.abc import Callable
from typing import Any, ClassVar, cast

from ..cases import Case
from ..vectors import Number
from .batch import BatchModel
from .model import Model, Weights
from .multiclass import MulticlassModel


class State:
    """The weights between two updates, and how good they are."""

    __slots__ = ("_measured", "_rows", "convert", "inner", "model")

    def __init__(self, model: Model, inner: Weights, lossless: bool = False) -> None:
        self.model, self.inner = model, inner
        self.convert = model.exactly if lossless else model.number
        self._measured: tuple[Any, int] | None = None
        self._rows: list[list[Number]] = []

    @property
    def rows(self) -> list[list[Number]]:
        """[*w, b] for each class, or just the one."""
        if not self._rows:
            unit, rows = self.model.weight_unit, self.model.by_class(self.inner)
            self._rows = [[self.convert(value, unit) for value in row] for row in rows]
        return list(map(list, self._rows))

    def _part(self, part: int | slice) -> Any:
        found = [row[part] for row in self.rows]
        return found if len(found) > 1 else found[0]

    @property
    def weights(self) -> Any:
        return self._part(slice(None))

    @property
    def w(self) -> Any:
        return self._part(slice(-1))

    @property
    def b(self) -> Any:
        return self._part(-1)

    def _measure(self) -> tuple[Any, int]:
        self._measured = self._measured or self.model.measured(self.inner)
        return self._measured

    @property
    def loss(self) -> Number:
        return self.convert(self._measure()[0], self.model.score_unit)

    @property
    def misclassified(self) -> int:
        return self._measure()[1]


class BaseStep:
    """What every kind of step has. `loss` and `misclassified` are for all samples, after it."""

    __slots__ = ("_place", "_yn")
    # Words belong to the views, which this layer may not import; trace.py connects the two.
    explainer: ClassVar[Callable[[Any, str | None], str]]

    def __init__(self, *place: Any) -> None:
        self._place: tuple[int, int, int, State, State] = place
        self._yn: Any = None

    @property
    def number(self) -> int:
        return self._place[0]

    @property
    def epoch(self) -> int:
        return self._place[1]

    @property
    def before(self) -> State:
        return self._place[3]

    @property
    def after(self) -> State:
        return self._place[4]

    @property
    def updated(self) -> bool:
        return self._place[3] is not self._place[4]

    @property
    def w_before(self) -> Any:
        return self.before.w

    @property
    def b_before(self) -> Any:
        return self.before.b

    @property
    def w_after(self) -> Any:
        return self.after.w

    @property
    def b_after(self) -> Any:
        return self.after.b

    @property
    def loss(self) -> Number:
        return self.after.loss

    @property
    def misclassified(self) -> int:
        return self.after.misclassified

    def lossless(self) -> Any:
        """The same step, with Fractions in place of floats."""
        before = State(self.before.model, self.before.inner, True)
        after = State(before.model, self.after.inner, True) if self.updated else before
        return type(self)(*self._place[:3], before, after)

    def explain(self, lang: str | None = None) -> str:
        """The step worked through in words and numbers."""
        return type(self).explainer(self, lang)

    def _identity(self) -> tuple[Any, ...]:
        step = self.lossless()
        sample = (step.x, step.y) if isinstance(self, Visit) else None
        weights = [*step.before.rows, *step.after.rows]
        return (*self._place[:3], self.updated, sample, *map(tuple, weights))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BaseStep) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        own = ("index", "x", "y") if isinstance(self, Visit) else ()
        names = ("number", "epoch", *own, "updated", "w_after", "b_after")
        return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in names)})"


class Visit(BaseStep):
    """A step that looks at one sample."""

    __slots__ = ()

    @property
    def index(self) -> int:
        return self._place[2]

    @property
    def x(self) -> tuple[Number, ...]:
        model, convert = self.before.model, self.before.convert
        return tuple([convert(value, model.data_unit) for value in model.point(self.index)[:-1]])

    @property
    def yn(self) -> Number:
        return self.before.convert(self._inner_yn(), self.before.model.score_unit)

    def _inner_yn(self) -> Any:
        if self._yn is None:
            _, _, index, before, _ = self._place
            self._yn = before.model.yn(before.inner, index)
        return self._yn


class Step(Visit):
    """A visit of the two-class perceptron. `score` is w·x + b, and `yn` is y times that.

    >>> from perceptron_trace import load, train
    >>> step = train(load("three-points"))[2]
    >>> step.x, step.y, step.score, step.updated, step.w_after, step.loss
    ((2, 1), -1, 13, True, [1, 5], 7)
    """

    __slots__ = ()

    @property
    def y(self) -> int:
        return self.before.model.data.signs[self.index]

    @property
    def score(self) -> Number:
        return self.before.convert(self.y * self._inner_yn(), self.before.model.score_unit)

    @property
    def case(self) -> Case:
        return Case.of(self.y, self.y * self._inner_yn())


class MulticlassStep(Visit):
    """A visit with a score per class. `yn` is the lead of its own class over the best rival."""

    __slots__ = ()

    @property
    def y(self) -> Any:
        data = self.before.model.data
        return data.classes[data.targets[self.index]]

    @property
    def scores(self) -> list[Number]:
        model = cast(MulticlassModel, self.before.model)
        scores = model.scores(self.before.inner, self.index)
        return [self.before.convert(score, model.score_unit) for score in scores]

    @property
    def rivals(self) -> list[Any]:
        """The classes that were moved away from x."""
        model = cast(MulticlassModel, self.before.model)
        return [model.data.classes[k] for k in model.rivals(self.before.inner, self.index)]


class BatchStep(BaseStep):
    """An epoch of gradient descent."""

    __slots__ = ()

    @property
    def indices(self) -> list[int]:
        """The samples that were misclassified before the step."""
        return list(cast(BatchModel, self.before.model).members(self.before.inner))

    @property
    def gradient(self) -> list[Number]:
        """The gradient of the loss by [*w, b], before the step."""
        model = cast(BatchModel, self.before.model)
        return [self.before.convert(-v, model.data_unit) for v in model.descent(self.before.inner)]


STEP_TYPES = {"online": Step, "batch": BatchStep, "multiclass": MulticlassStep}
