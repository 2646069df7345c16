"""The columns of a step table, in each notation."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from ..errors import InputError, choose
from ..training.run import Run
from ..training.step import State
from .formats import Column, Shown
from .numbers import WeightRow
from .words import Words, label

NOTATIONS = ("plain", "bias-first", "bias-last", "normalized", "targets")
_ALIASES = {"number": "step", "i": "sample", "misclassified": "wrong"}
# What a narrow screen gives up, from last to first.
_SPARE = "score wrong y scores loss case epoch gradient updated x before".split()  # noqa: SIM905
_LEFT = ("x", "before", "after", "scores", "gradient", "samples", "w_before", "w_after")
Field = tuple[Column, Callable[[Any], Any]]


def names(given: str | Iterable[str] | None) -> list[str]:
    parts = given.split(",") if isinstance(given, str) else list(given or ())
    return [str(part).strip().lower() for part in parts]


def sign(y: int) -> Shown:
    return Shown(y, f"{y:+}")


class Notation:
    """How one run's points and weights are written down."""

    def __init__(self, run: Run, say: Words, notation: str | Iterable[str] | None = None) -> None:
        self.run, self.say = run, say
        # Points and weights repeat down a table. A cell made once is also written once.
        self._cell = lru_cache(2)(lambda state: self.weights(state.rows[0]))
        self._points: dict[int, tuple[Any, ...]] = {}
        chosen = {choose("notation", name, NOTATIONS) for name in names(notation)}
        self.normalized, self.targets = "normalized" in chosen, "targets" in chosen
        self.first = "bias-first" in chosen
        self.augmented = self.first or self.normalized or "bias-last" in chosen
        if {"bias-first", "bias-last"} <= chosen or {"normalized", "targets"} <= chosen:
            raise InputError("Those notations exclude each other. Choose one of them.")
        if (self.normalized or self.targets) and run.model.kind != "online":
            raise InputError(f"That notation has no meaning for a {run.model.kind} run.")

    def arranged(self, row: Iterable[Any]) -> tuple[Any, ...]:
        *front, last = row
        return (last, *front) if self.first else (*front, last)

    def weights(self, row: Iterable[Any]) -> tuple[Any, ...]:
        return self.arranged(row) if self.augmented else WeightRow(row)

    def point(self, step: Any) -> tuple[Any, ...]:
        if step.index not in self._points:
            x = step.x
            if self.augmented:
                x = self.arranged(step.y * v if self.normalized else v for v in (*x, 1))
            self._points[step.index] = x
        return self._points[step.index]

    def weight_names(self, suffix: str = "") -> tuple[str, ...]:
        count = len(self.run.data.columns)
        return self.arranged([*(f"w{j}{suffix}" for j in range(1, count + 1)), "b" + suffix])

    @property
    def shape(self) -> str:
        return "(b, w)" if self.first else "(w, b)" if self.augmented else "(w), b"

    def column(self, key: str, parts: Iterable[str] = (), legend: str | None = None) -> Column:
        say = self.say
        if legend is None:
            legend = say(f"legend.{key}", shape=self.shape) if f"legend.{key}" in say.table else ""
        spare = _SPARE.index(key) + 1 if key in _SPARE else 0
        return Column(key, say(f"column.{key}"), tuple(parts), spare, key in _LEFT, legend)

    def state_fields(self, key: str, state_of: Callable[[Any], State]) -> list[Field]:
        """The weights: one column, or one for each class."""
        if self.run.model.kind != "multiclass":
            column = self.column(key, self.weight_names("_" + key))
            return [(column, lambda item: self._cell(state_of(item)))]

        def field(k: int, name: str) -> Field:
            column = self.column(key, self.weight_names(f"_{key}_{name}"))
            title = self.say(f"column.{key}.class", name=name)
            small = k < 3 and len(self.run.data.columns) <= 2
            spare = column.spare or (k and (1 if small else 20 + k))
            column = column._replace(key=f"{key}_{name}", title=title, spare=spare)
            return column, lambda item: self.weights(state_of(item).rows[k])

        return [field(k, label(name)) for k, name in enumerate(self.run.data.classes)]

    def fields(self, wanted: str | Iterable[str] | None, for_programs: bool) -> list[Field]:
        known = self._known()
        if wanted is None:
            extra = ("yn", "updated") if not for_programs else ()
            hidden = {"w_before", "b_before", "w_after", "b_after", *extra}
            if self.run.model.kind == "multiclass" and not for_programs:
                hidden = hidden - {"updated"} | {"before"}
            return [field for key in known if key not in hidden for field in known[key]]
        keys = [choose("A column", _ALIASES.get(name, name), known) for name in names(wanted)]
        if not keys:
            raise InputError(f"columns is empty. Choose from: {', '.join(known)}.")
        return [(c._replace(spare=0), get) for key in dict.fromkeys(keys) for c, get in known[key]]

    def _known(self) -> dict[str, list[Field]]:
        say, kind, data = self.say, self.run.model.kind, self.run.data
        known: dict[str, list[Field]] = {}

        def add(key: str, get: Callable[[Any], Any], *details: Any) -> None:
            known[key] = [(self.column(key, *details), get)]

        if kind != "batch":
            add("step", lambda s: s.number)
        add("epoch", lambda s: s.epoch)
        if kind != "batch":
            add("sample", lambda s: s.index + 1)
            parts = self.arranged([*data.columns, "1"]) if self.augmented else data.columns
            form = ("y" if self.normalized else "") + ("(1, x)" if self.first else "(x, 1)")
            add("x", self.point, parts, say("legend.point", form=form) if self.augmented else "")
            if self.targets:
                add("t", lambda s: int(s.y > 0))
            elif not self.normalized:
                add("y", (lambda s: sign(s.y)) if kind == "online" else lambda s: s.y)
        known["before"] = self.state_fields("before", lambda s: s.before)
        if kind == "online":
            if self.normalized:
                add("score", lambda s: s.yn, (), say("legend.normalized"))
            else:
                add("score", lambda s: s.score)
            add("yn", lambda s: s.yn)
            if self.targets:
                add("a", lambda s: int(s.y > 0) - _error(s))
                add("error", _error)
            add("case", lambda s: str(s.case))
        elif kind == "batch":
            add("samples", lambda s: tuple(index + 1 for index in s.indices))
            add("gradient", lambda s: self.weights(s.gradient), self.weight_names("_gradient"))
        else:
            add("scores", lambda s: tuple(s.scores), [f"score_{label(c)}" for c in data.classes])
        add("updated", lambda s: Shown(s.updated, say("yes" if s.updated else "no")))
        known["after"] = self.state_fields("after", lambda s: s.after)
        if kind != "multiclass":
            for when in ("before", "after"):
                w_names = [f"w{j + 1}_{when}" for j in range(len(data.columns))]
                add(f"w_{when}", lambda s, when=when: tuple(getattr(s, when).w), w_names)  # type: ignore[misc]
                add(f"b_{when}", lambda s, when=when: getattr(s, when).b)  # type: ignore[misc]
        add("loss", lambda s: s.loss)
        add("wrong", lambda s: s.misclassified)
        return known


def _error(step: Any) -> int:
    """t - a"""
    return int(step.y * step.before.model.is_wrong(step.yn, step.index))
