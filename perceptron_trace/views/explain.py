"""One step worked through, as a teacher would at the board."""

from collections.abc import Iterator
from typing import Any

from .numbers import PROSE, Style, some
from .summary import weights_text
from .words import Words, label, words, wrap


def explain(step: Any, lang: str | None = None) -> str:
    return layout(working(step, words(lang)))


def layout(lines: list[str]) -> str:
    first, *rest = lines
    return "\n".join([wrap(first), *(wrap("  " + line, indent="    ") for line in rest)])


def working(step: Any, say: Words, brief: bool = False) -> list[str]:
    """The lines of the explanation. `brief` leaves out the update's arithmetic and the loss."""
    step = step.lossless()
    model = step.before.model
    style = PROSE if model.settings.exact else Style(None)  # rounding would hide what floats do
    tell = {"online": _visit, "batch": _epoch, "multiclass": _contest}[model.kind]
    lines = list(tell(step, say, style, brief))
    before, after = step.before, step.after
    if not step.updated:
        lines.append(say("explain.kept", weights=weights_text(after, say)))
    elif brief and model.kind != "multiclass":
        lines.append(say("explain.moved", w=before.w, new_w=after.w, b=before.b, new_b=after.b))
    if step.updated and not brief:
        lines.append(say(
            "explain.loss", loss=before.loss, new_loss=after.loss,
            wrong=before.misclassified, new_wrong=after.misclassified,
        ))  # fmt: skip
    return lines


def _score(row: list[Any], x: Any, style: Style) -> str:
    terms = [f"{style.factor(w)}*{style.factor(value)}" for w, value in zip(row[:9], x)]
    shown = terms if len(x) <= 8 else [*terms[:4], "..."]
    return " + ".join([*shown, style.factor(row[-1])])


def _moves(step: Any, k: int, sign: int, by: Any, say: Words, style: Style) -> Iterator[str]:
    """w ± rate * vector and b ± rate * number, for row k of the weights."""
    model, before, after = step.before.model, step.before.rows[k], step.after.rows[k]
    change = f"{'+' if sign > 0 else '-'} {style.factor(model.settings.rate)}"
    old, direction, new = (style.write(row[:-1]) for row in (before, by, after))
    yield f"w = {old} {change}*{direction} = {new}"
    if model.rule.learn_bias:
        times = f"*{style.factor(by[-1])}" * (model.kind == "batch")
        yield f"b = {style.write(before[-1])} {change}{times} = {style.write(after[-1])}"
    else:
        yield say("explain.frozen", b=after[-1])


def _heading(step: Any, y: Any, say: Words) -> str:
    return say(
        "explain.visit", step=step.number, epoch=step.epoch, sample=step.index + 1, x=step.x, y=y
    )


def _visit(step: Any, say: Words, style: Style, brief: bool) -> Iterator[str]:
    rule = step.before.model.rule
    yield _heading(step, f"{step.y:+}", say)
    worked = _score(step.before.weights, step.x, style)
    yield say("explain.score", working=worked, score=style.write(step.score))
    yield say("explain.case", case=str(step.case), meaning=say(f"case.{step.case.value}"))
    if rule.margin:
        reason = "within" if step.updated else "clear"
    elif step.yn == 0:
        reason = f"tie.{rule.tie}"
    else:
        reason = "wrong" if step.updated else "right"
    because = say(f"explain.{reason}", yn=style.write(step.yn), margin=rule.margin)
    yield say("explain.update" if step.updated else "explain.no_update", because=because)
    if step.updated and not brief:
        yield from _moves(step, 0, step.y, (*step.x, 1), say, style)


def _epoch(step: Any, say: Words, style: Style, brief: bool) -> Iterator[str]:
    if not step.updated:
        yield say("explain.batch.clean", epoch=step.epoch)
        return
    yield say("explain.batch", epoch=step.epoch, samples=some([i + 1 for i in step.indices], 12))
    yield say("loss.gradient", w=step.gradient[:-1], b=step.gradient[-1])
    if not brief:
        yield from _moves(step, 0, -1, step.gradient, say, style)


def _contest(step: Any, say: Words, style: Style, brief: bool) -> Iterator[str]:
    classes = step.before.model.data.classes
    yield _heading(step, step.y, say)
    for name, row, score in zip(classes, step.before.rows, step.scores):
        worked = _score(row, step.x, style)
        yield say("explain.class", name=name, working=worked, score=style.write(score))
    if not step.updated:
        yield say("explain.leads", name=step.y, yn=step.yn)
        return
    yield say("explain.rivals", name=step.y, yn=step.yn, rivals=some(list(map(label, step.rivals))))
    for name, sign in [(step.y, 1), *((rival, -1) for rival in step.rivals)]:
        for line in _moves(step, classes.index(name), sign, (*step.x, 1), say, style):
            yield say("explain.for", name=name, line=line)
