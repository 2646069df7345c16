"""Tables for what the analysis finds: dual, pocket, average, sweep and separability."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..analysis.readouts import Averaged, Dual, Pocket
from ..training.run import Run
from . import summary
from .columns import Notation, sign
from .formats import Column, Shown, Table
from .numbers import WeightRow
from .words import Words

if TYPE_CHECKING:
    from ..analysis.separability import Separability


def _dual(style: Notation, start: int, stop: int) -> Table:
    run, say, dual = style.run, style.say, Dual(style.run)
    marks = range(run.updates_before(start), run.updates_before(stop))
    alphas = [f"alpha{i + 1}" for i in range(len(run.data))]
    columns = [style.column("step"), style.column("sample")]
    columns += [style.column("alpha", alphas)._replace(left=True), style.column("b_after")]

    def rows(first: int, last: int) -> Iterator[list[Any]]:
        for step in run.update_steps(marks.start + first, marks.start + last, True):
            yield [step.number, step.index + 1, tuple(dual.alpha_at(step.number)), step.b_after]

    final = summary.weights_text(run.state(run.length, lossless=True), say)
    below = [say("dual.result", alpha=dual.alpha_at(run.length), weights=final)]
    return Table(columns, len(marks), rows, below=below)


def _gram(style: Notation, start: int, stop: int) -> Table:
    dual, count = Dual(style.run), len(style.run.data)
    columns = [style.column("sample")]
    columns += [Column(f"x{j}", f"x{j}", spare=j - 1) for j in range(1, count + 1)]

    def rows(first: int, last: int) -> Iterator[list[Any]]:
        return ([i + 1, *dual.gram_row(i, lossless=True)] for i in range(first, last))

    return Table(columns, count, rows, below=[style.say("gram.result")])


def _pocket(style: Notation, start: int, stop: int) -> Table:
    run, say = style.run, style.say
    pocket = Pocket(run)
    weights = style.state_fields("after", lambda state: state)
    columns = [style.column("step"), *(column for column, _ in weights), style.column("wrong")]
    rows = [
        [step, *(get(run.state(step, lossless=True)) for _, get in weights), wrong]
        for step, wrong in pocket.changes
        if (start < step or start == 0) and step <= stop
    ]
    best = summary.weights_text(run.state(pocket.step, lossless=True), say)
    result = say(
        "pocket.result", weights=best, step=pocket.step, wrong=pocket.misclassified,
        last=run.state(run.length).misclassified,
    )  # fmt: skip
    return Table.of(columns, rows, below=[result])


def _averaged(style: Notation, start: int, stop: int) -> Table:
    run, say = style.run, style.say
    *w, b = Averaged(run).exact_weights
    first_update, last_update = run.updates_before(start), run.updates_before(stop)
    # The weights at `start` have a row if they stand for a visit before the first update.
    lead = int(start < stop and not run.updated_at(start + 1))
    [(weights, cells)] = style.state_fields("after", lambda state: state)

    def rows(first: int, last: int) -> Iterator[list[Any]]:
        for done in range(first_update + first - lead, first_update + last - lead):
            at = run.marks[done] + 1 if done >= first_update else start + 1
            until = min(run.next_update(at) or stop + 1, stop + 1)
            yield [at, cells(run.state(at, lossless=True)), until - at]

    columns = [style.column("step"), weights, style.column("held")]
    result = say("averaged.result", visits=run.length, weights=say("weights", w=w, b=b))
    return Table(columns, last_update - first_update + lead, rows, below=[result])


TABLES = {"dual": _dual, "gram": _gram, "pocket": _pocket, "averaged": _averaged}


def sweep_table(groups: Sequence[Sequence[Run]], say: Words) -> Table:
    first = groups[0][0]
    style, runs = Notation(first, say), [run for group in groups for run in group]
    starts = len({run.settings.start for run in runs}) > 1
    orders = len({run.settings.order for run in runs}) > 1
    columns = [style.column("answer", style.weight_names())._replace(left=True)]
    # A few runs get a row each. Of many, the first of each answer stands for the rest.
    each = len(runs) <= 20
    lines = [[run] for run in runs] if each else groups
    columns += map(style.column, ("outcome", "wrong", *["runs"] * (not each), "updates"))
    varied = [style.column("start", style.weight_names("_start"))] * starts
    for column in varied + [style.column("order")._replace(spare=20)] * orders:
        title = column.title if each else say("column.first", name=column.title)
        columns.append(column._replace(title=title, left=True))

    def rows(start: int, stop: int) -> Iterator[list[Any]]:
        for group in lines[start:stop]:
            run, counts = group[0], [len(run.marks) for run in group]
            final = run.state(run.length, lossless=True)
            low, high = min(counts), max(counts)
            yield [
                WeightRow(final.weights), say(f"outcome.{run.outcome}"), final.misclassified,
                *[len(group)] * (not each),
                low if low == high else say("range", low=low, high=high),
                *[WeightRow(run.settings.start)] * starts,
                *[tuple(index + 1 for index in run.order(0))] * orders,
            ]  # fmt: skip

    fixed = [say("sweep.rate", rate=first.settings.rate)]
    if not starts:
        fixed.append(say("sweep.start", weights=summary.weights_text(first.state(0, True), say)))
    if not orders:
        fixed.append(summary.order_text(first, say))
    above = [
        summary.data_line(first.data, say),
        say("sweep.fixed", parts=say("semicolon").join(fixed)),
    ]
    below = [say("sweep.result", runs=len(runs), answers=len(groups))]
    return Table(columns, len(lines), rows, above, below, summary.convention(first, say))


def _whole(count: int) -> Shown | int:
    """Unrounded, if a screen can hold it."""
    return Shown(count, str(count)) if count <= 10**30 else count


def separability_table(found: "Separability", say: Words) -> Table:
    data = found.data
    above = [summary.data_line(data, say)]
    if found.certificate is None:
        assert found.w is not None
        columns = [Column("quantity", say("column.quantity"), left=True)]
        columns.append(Column("value", say("column.value"), left=True))
        keys = ("w", "b", "margin", "radius", "bound")
        values = [tuple(found.w), found.b, found.margin, found.radius, found.bound]
        rows: list[list[Any]] = [
            [say(f"separable.{key}"), value] for key, value in zip(keys, values)
        ]
        most = int(found.bound or 0)
        return Table.of(columns, rows, above=above, below=[say("separable.yes", most=most)])
    counts = {index: count for index, count in enumerate(found.certificate) if count}
    columns = [Column("sample", say("column.sample")), Column("x", "x", data.columns, 1, True)]
    columns += [Column("y", "y"), Column("c", "c")]
    rows = [
        [i + 1, data.rows[i], sign(data.signs[i]), _whole(count)] for i, count in counts.items()
    ]
    below = [say("separable.no"), summary.zero_sum(data, counts, say), say("proof.inseparable")]
    return Table.of(columns, rows, above=above, below=below)
