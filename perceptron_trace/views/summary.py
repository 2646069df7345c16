"""The sentences around a table: what was read, how the run began, and how it ended."""

from collections.abc import Mapping
from typing import Any

from ..analysis.predictions import hits
from ..analysis.readouts import cycle_counts
from ..data.dataset import Dataset, default_names
from ..training.run import Run
from ..training.step import State
from .numbers import COMPLETE, PROSE, Style, signed_sum, some
from .words import Words, label


def data_line(data: Dataset, say: Words, multiclass: bool = False) -> str:
    source, features = data.source, len(data.columns)
    parts = [say("data.size", rows=len(data), features=features)]
    if data.columns != default_names(features):
        parts[0] += say("data.names", names=some(data.columns))
    if source:
        parts[0] = say("data.source", name=source.name, rest=parts[0])
        if source.left_out:
            parts.append(say("data.left_out", names=some(source.left_out)))
        for key in ("incomplete", "other_classes", "skipped"):
            if count := getattr(source, key):
                parts.append(say("data." + key, count=count))
        parts.append(say("data.label", name=source.label))
    if multiclass or len(data.classes) != 2:
        parts.append(say("data.classes", names=some(list(map(label, data.classes)))))
    elif source or data.classes != (-1, 1):
        usual = data.classes == (-1, 1)
        mapping = say("data.mapping", positive=data.classes[1], negative=data.classes[0])
        parts.append(say("data.signed") if usual else mapping)
    line = say("semicolon").join(parts) + say("stop")
    if not data.scaling:
        return line
    means, spreads = zip(*data.scaling)
    return say.join(line, say("data.scaled", means=means, spreads=spreads))


def weights_text(state: State, say: Words, style: Style = PROSE) -> str:
    if state.model.kind != "multiclass":
        return say("weights", w=style.write(state.w), b=state.b)
    return say("semicolon").join(
        say("weights.class", name=name, w=style.write(row[:-1]), b=row[-1])
        for name, row in zip(state.model.data.classes, state.rows)
    )


def order_text(run: Run, say: Words, most: int = 20) -> str:
    order = run.settings.order
    if order is None or (order == "shuffle" and run.model.kind == "batch"):
        return say("order.given")
    if isinstance(order, str):
        return say("order.shuffle", seed=run.settings.seed)
    return say("order.list", order=some([index + 1 for index in order], most))


def start_line(run: Run, say: Words, most: int = 20) -> str:
    settings, start = run.settings, weights_text(run.state(run.branch.at, lossless=True), say)
    values = {"weights": start, "rate": settings.rate, "order": order_text(run, say, most)}
    if run.branch.parent:
        return say.join(
            start_line(run.branch.parent, say), say("start.fork", step=run.branch.at, **values)
        )
    return say.join(say("start", **values), "" if settings.exact else say("start.floats"))


def convention(run: Run, say: Words) -> str:
    rule, kind = run.model.rule, run.model.kind
    if kind == "multiclass":
        parts = [say(f"rule.rivals.{run.settings.rivals}", margin=rule.margin)]
    elif rule.margin:
        parts = [say("rule.margin", margin=rule.margin)]
    else:
        parts = [say(f"rule.tie.{rule.tie}")]
    chosen = {
        f"rule.predict.{rule.tie}": rule.margin and rule.tie != "mistake",
        "rule.batch": kind == "batch",
        "rule.frozen": not rule.learn_bias,
        "rule.restart": rule.restart,
        "rule.streak": rule.stop == "streak" and not run.settings.epochs,
    }
    parts += [say(key) for key, holds in chosen.items() if holds]
    return say("rule", parts=say("semicolon").join(parts))


def setting(run: Run, say: Words) -> list[str]:
    return [data_line(run.data, say, run.model.kind == "multiclass"), start_line(run, say)]


def ending(run: Run, say: Words) -> str:
    if run.cycle:
        return say("end.cycle", period=run.cycle.period, start=run.cycle.start)
    if run.outcome == "converged" and run.model.rule.stop == "streak" and not run.settings.epochs:
        return say("end.streak", count=run.epoch_size)
    fixed = run.outcome == "limit" and run.settings.epochs
    return say("end.fixed" if fixed else f"end.{run.outcome}", epochs=run.epochs)


def verdict(run: Run, say: Words) -> list[str]:
    final = run.state(run.length, lossless=True)
    counts = say(
        "end.counts.batch" if run.model.kind == "batch" else "end.counts",
        updates=len(run.marks), epochs=run.epochs, visits=run.length,
    )  # fmt: skip
    wrong = say("end.wrong", wrong=final.misclassified, total=len(run.data))
    weights = say("end.weights", weights=weights_text(final, say, Style(most=100)))
    lines = [ending(run, say), counts, say.join(weights, wrong)]
    if run.cycle:
        lines += _cycle_proof(run, say)
    elif run.outcome == "limit":
        lines.append(say("end.more" if run.model.kind == "multiclass" else "end.advice"))
    elif run.outcome == "converged" and final.misclassified:
        lines.append(say("end.unvisited"))
    return lines


def accuracy_line(run: Run, test: Dataset, readout: str, say: Words) -> str:
    assert test.source
    right, dropped = hits(run, test, readout), test.source.incomplete + test.source.other_classes
    line = say(
        "test", name=test.source.name, right=right, total=len(test),
        accuracy=round(right / len(test), 4), which=say.table.get(f"test.{readout}", ""),
    )  # fmt: skip
    return say.join(line, say("test.dropped", count=dropped) if dropped else "")


def _cycle_proof(run: Run, say: Words) -> list[str]:
    if not run.settings.exact:
        return [say("proof.floats")]
    learns = run.model.rule.learn_bias
    if run.model.kind == "multiclass":
        return [say("proof.multiclass" if learns else "proof.multiclass.frozen")]
    return [
        say("proof.sum" if learns else "proof.sum.frozen"),
        zero_sum(run.data, cycle_counts(run), say, learns),
        say("proof.inseparable" if learns else "proof.frozen"),
    ]


def zero_sum(data: Dataset, counts: Mapping[int, int], say: Words, bias: bool = True) -> str:
    """Σ count·y·(x, 1) = 0, written out where it is short enough to check by hand."""
    if len(counts) > 8 or len(data.columns) > 4 or max(counts.values()) > 10**30:
        # A rounded count would make the sum false, so a huge one goes by its name.
        terms = [f"{n if n < 10**9 else f'c{i + 1}'}*z{i + 1}" for i, n in counts.items()]
        shown = terms if len(terms) <= 12 else [*terms[:10], "...", terms[-1]]
        return say("proof.long", terms=" + ".join(shown), z="y(x, 1)" if bias else "y x")
    one: tuple[Any, ...] = (1,) * bias
    written = (
        (data.signs[index], f"{count}*{COMPLETE.write(data.rows[index] + one)}")
        for index, count in counts.items()
    )
    return f"{signed_sum(written)} = {PROSE.write((0,) * (len(data.columns) + bias))}"
