"""The tables of a run: by visit, update or epoch, by sign case, and the loss point by point."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..analysis.readouts import case_counts
from ..cases import Case
from ..errors import InputError, brief, choose
from ..exact import whole
from ..training.run import Run
from . import readouts, summary
from .columns import Field, Notation, names, sign
from .formats import Column, Shown, Table
from .numbers import some
from .words import Words

ROWS = ("visits", "updates", "epochs", "cases", "loss", *readouts.TABLES)


def span(run: Run, steps: Any) -> tuple[int, int]:
    """A step number, a (first, last) pair or a range of step numbers, as start and stop indices."""
    if steps is None:
        return 0, run.length
    if isinstance(steps, range) and steps.step == 1:
        steps = steps.start, steps.stop - 1
    pair = (steps, steps) if hasattr(steps, "__index__") else steps
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(f"steps must be a step number or (first, last), not {brief(steps)}.")
    first = whole("The first step", pair[0], 1, 2**63)
    last = run.length if pair[1] is None else whole("The last step", pair[1], first - 1, 2**63)
    return min(first - 1, run.length), min(last, run.length)


def position(run: Run, step: Any) -> int:
    return run.length if step is None else whole("The step", step, 0, run.length)


def run_table(
    run: Run,
    say: Words,
    rows: str = "visits",
    steps: Any = None,
    columns: Any = None,
    notation: Any = None,
    for_programs: bool = False,
) -> Table:
    """The table alone, with no sentences around it."""
    style = Notation(run, say, notation)
    if choose("rows", rows, ROWS) in ("visits", "updates"):
        fields = style.fields(columns, for_programs)
        table = _steps(style, fields, *span(run, steps), updates_only=rows == "updates")
        table.whole = steps is not None
        return table
    if rows == "loss":
        table = loss_table(style, position(run, steps))
    elif rows in readouts.TABLES:
        table = readouts.TABLES[rows](style, *span(run, steps))
    else:
        table = (_epochs if rows == "epochs" else _cases)(style, *span(run, steps))
    return table if columns is None else _only(table, columns)


def framed(table: Table, run: Run, say: Words, verdict: bool) -> Table:
    table.above[:0] = summary.setting(run, say)
    table.convention = summary.convention(run, say)
    table.below += summary.verdict(run, say) if verdict else []
    return table


def _only(table: Table, wanted: Any) -> Table:
    keys, rows = [column.key for column in table.columns], table.rows
    places = [keys.index(choose("A column", name, keys)) for name in names(wanted) or [""]]
    table.columns = [table.columns[place]._replace(spare=0) for place in places]
    table.rows = lambda a, b: ([row[place] for place in places] for row in rows(a, b))
    return table


def _steps(
    style: Notation, fields: list[Field], start: int, stop: int, updates_only: bool
) -> Table:
    run, say = style.run, style.say
    source = run.update_steps if updates_only else run.steps
    if updates_only:
        start, stop = run.updates_before(start), run.updates_before(stop)
    columns = [column for column, _ in fields]
    keys = [column.key for column in columns]
    after = keys.index("after") if "after" in keys and "before" in keys else None
    same = say("same")
    if after is not None and not updates_only:
        columns[after] = columns[after]._replace(legend=say("legend.same", shape=style.shape))

    def rows(first: int, last: int) -> Iterator[list[Any]]:
        for count, step in enumerate(source(start + first, start + last, True)):
            row = [get(step) for _, get in fields]
            if after is not None and count and not step.updated:
                row[after] = Shown(row[after], same)
            yield row

    return Table(columns, stop - start, rows)


def _epochs(style: Notation, start: int, stop: int) -> Table:
    run = style.run
    epochs = range(run.epoch_of(start), run.epoch_of(stop - 1) + 1) if start < stop else range(0)
    weights = style.state_fields("after", lambda state: state)
    columns = [style.column("epoch")._replace(spare=0), style.column("updates")]
    columns += [*(column for column, _ in weights), style.column("loss"), style.column("wrong")]

    def rows(first: int, last: int) -> Iterator[list[Any]]:
        for epoch in epochs[first:last]:
            state = run.step(run.epoch_end(epoch) - 1, lossless=True).after
            cells = [get(state) for _, get in weights]
            yield [epoch + 1, run.updates_in(epoch), *cells, state.loss, state.misclassified]

    return Table(columns, len(epochs), rows)


def _cases(style: Notation, start: int, stop: int) -> Table:
    visits, updates = case_counts(style.run, start, stop)
    meaning = style.column("meaning")._replace(left=True)
    columns = [style.column("case"), meaning, style.column("visits"), style.column("updates")]
    rows = [[str(c), style.say(f"case.{c.value}"), visits[c], updates[c]] for c in Case]
    return Table.of([column._replace(spare=0) for column in columns], rows)


def loss_table(style: Notation, at: int) -> Table:
    """Every sample's part in the loss after `at` steps, and the gradient that follows."""
    run, say = style.run, style.say
    state = run.state(at, lossless=True)
    model, data = state.model, run.data
    several = model.kind == "multiclass"

    def rows(first: int, last: int) -> Iterator[list[Any]]:
        for i in range(first, last):
            yn = model.exactly(model.yn(state.inner, i), model.score_unit)
            wrong = model.is_wrong(yn, i)
            y = data.classes[data.targets[i]] if several else sign(data.signs[i])
            counted = Shown(wrong, say("yes" if wrong else "no"))
            yield [i + 1, data.rows[i], y, yn, counted, -yn if wrong else None]

    yn_column = style.column("lead") if several else style.column("yn")
    columns: list[Column] = [style.column("sample"), style.column("x", data.columns)]
    columns += [style.column("y"), yn_column, style.column("counts"), style.column("term")]
    caption = say("loss.at", step=at, weights=summary.weights_text(state, say))
    return Table(columns, len(data), rows, below=list(_loss_lines(style, at)), caption=caption)


def _loss_lines(style: Notation, at: int) -> Iterable[str]:
    run, say = style.run, style.say
    state = run.state(at, lossless=True)
    model = state.model
    wrong = model.misclassified(state.inner)
    if not wrong:
        yield say("loss.none")
        return
    total: Any = state.loss
    if 1 < len(wrong) <= 8:
        terms = [model.exactly(-model.yn(state.inner, i), model.score_unit) for i in wrong]
        total = f"{some(terms, 8).replace(', ', ' + ')} = {some([total])}"
    yield say("loss.sum", total=total, wrong=len(wrong))
    if not state.loss:
        yield say("loss.zero")
    if model.kind == "multiclass":
        return
    *by_w, by_b = (-model.exactly(v, model.data_unit) for v in model.total(wrong))
    yield say("loss.gradient", w=by_w, b=by_b)
    if model.kind == "online" and (following := run.next_update(at)):
        step = run.step(following - 1, lossless=True)
        if step.before.model is model:
            yield say(
                "loss.next", step=following, sample=step.index + 1, b=-step.y,
                w=[-step.y * value for value in step.x],
                weights=summary.weights_text(step.after, say),
            )  # fmt: skip
