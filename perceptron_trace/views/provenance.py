"""Why the weights are what they are: the start plus each sample's αᵢyᵢxᵢ."""

from typing import Any

from ..analysis.readouts import update_counts
from ..exact import fraction
from ..training.run import Run
from .columns import Notation, sign
from .formats import Table
from .numbers import some
from .words import Words

MAX_SAMPLES = 20


def why(run: Run, at: int, part: int | slice, name: str, say: Words) -> Table:
    """`part` picks from [*w, b]."""
    run = run.segment(at)
    model, style = run.model, Notation(run, say)

    def pick(row: Any) -> Any:
        return tuple(row)[part]

    start, now = (run.state(p, lossless=True).weights for p in (run.branch.at, at))
    counts = update_counts(run, at) if model.rule.learn_bias or part != -1 else {}
    shown = sorted(sorted(counts, key=counts.__getitem__, reverse=True)[:MAX_SAMPLES])
    origin = say("why.fork", step=run.branch.at) if run.branch.parent else say("why.start")
    rows = [[origin, None, None, None, pick(start), None]]
    rest = [a - b for a, b in zip(now, start)]
    for index in shown:
        added = [counts[index] * model.exactly(v, model.weight_unit) for v in model.move(index)]
        rest = [a - b for a, b in zip(rest, added)]
        marks, count = run.marks_by_sample[index], counts[index]
        steps = [marks[k] + 1 for k in (range(count) if count <= 7 else (*range(6), count - 1))]
        alpha, x = count * fraction(run.settings.rate), pick((*run.data.rows[index], 1))
        rows.append([index + 1, alpha, sign(run.data.signs[index]), x, pick(added), some(steps)])
    if len(counts) > len(shown):
        rows.append(
            [say("why.others", count=len(counts) - len(shown)), *[None] * 3, pick(rest), None]
        )
    rows.append([name, None, None, None, pick(now), None])
    columns = [
        style.column(key, legend="") for key in ("sample", "alpha", "y", "x", "adds", "steps")
    ]
    columns[-1] = columns[-1]._replace(left=True)
    return Table.of(columns, rows, above=[say("why.heading", name=name, step=at)])
