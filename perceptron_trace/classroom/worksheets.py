"""A problem with a blank table, and its key in another file."""

import os
from typing import Any, NamedTuple

from ..analysis.readouts import require
from ..errors import InputError, choose
from ..exact import whole
from ..output import Path, write
from ..training import storage
from ..training.loop import learn, prepare
from ..training.run import Run
from ..views import summary
from ..views.columns import Notation, sign
from ..views.document import Block, Heading, document
from ..views.formats import Column, Table, csv_line, format_of
from ..views.words import Words, words

SUFFIXES = {"markdown": ".md", "html": ".html", "latex": ".tex", "csv": ".csv"}
LINES = {"update": 16, "visit": 40}  # the same for every problem, so that they tell nothing
MAX_ROWS = 2000


class Worksheet(NamedTuple):
    sheet: str
    key: str
    format: str
    run: Run

    def save(self, path: Path, key_path: Path | None = None) -> list[str]:
        """Write the sheet, the key, and the key's trace for marking. Returns the three paths."""
        stem, suffix = os.path.splitext(path)
        key_path = key_path or f"{stem}-key{suffix}"
        trace_path = os.path.splitext(key_path)[0] + ".json"
        excel = self.format == "csv"
        if excel and os.path.isfile(path):
            with open(path, "rb") as file:
                if file.read() != self.sheet.encode("utf-8-sig"):
                    raise InputError(
                        f"{path} exists, and may be filled in. Move it, or choose another name."
                    )
        write(path, self.sheet, excel=excel)
        write(key_path, self.key, excel=excel)
        storage.save(trace_path, [self.run], self.run)
        return [os.fspath(path), os.fspath(key_path), trace_path]


def worksheet(
    data: Any,
    path: Path | None = None,
    *,
    format: str | None = None,
    per: str = "update",
    lang: str | None = None,
    student: str = "",
    lines: int | None = None,
    **train_args: Any,
) -> Worksheet:
    """The `sheet` and the `key` for data or a trace, in markdown, html, latex or csv.

    The table has a row `per` "update" or "visit". With `path`, both are saved.

    >>> from perceptron_trace import load
    >>> made = worksheet(load("three-points"), format="csv")
    >>> ",-1,4,-3" in made.key, ",-1,4,-3" in made.sheet
    (True, False)
    """
    say = words(lang)
    format = choose("A worksheet's format", format or format_of(path or "", "markdown"), SUFFIXES)
    blank = whole(
        "lines", LINES[choose("per", per, LINES)] if lines is None else lines, 1, MAX_ROWS
    )
    if hasattr(data, "run") and train_args:
        raise InputError("A trace is trained already. Pass its data to change the options.")
    run: Run = data.run if hasattr(data, "run") else learn(prepare(data, **train_args))
    require(run, "worksheet", "online", forks=False)
    if run.settings.order == "shuffle":
        raise InputError("A student cannot know a shuffled order. Give the order as a list.")
    count = len(run.marks) if per == "update" else run.length
    if max(count, len(run.data)) > MAX_ROWS:
        raise InputError(f"The key is past the limit of {MAX_ROWS} rows. Set epochs= (--epochs).")

    style = Notation(run, say)
    columns = [Column(per, say(f"sheet.{per}")), *map(style.column, ("sample", "y", "score"))]
    columns = [c._replace(legend="") for c in columns] + [
        Column(n, n) for n in style.weight_names()
    ]
    steps = (run.update_steps if per == "update" else run.steps)(0, count, True)
    filled = [
        [k, s.index + 1, sign(s.y), s.score, *s.after.weights] for k, s in enumerate(steps, 1)
    ]
    empty = [[k, *[None] * (len(columns) - 1)] for k in range(1, blank + 1)]
    problem = _problem(run, say, per)
    answer = Heading(say("sheet.answer"))
    pages = {
        "sheet.title": [*problem, answer, Table.of(columns, empty, whole=True)],
        "sheet.key": [
            *problem,
            answer,
            Table.of(columns, filled, whole=True),
            *summary.verdict(run, say),
        ],
    }
    sheet, key = (
        _page(say(title), student, blocks, format, say) for title, blocks in pages.items()
    )
    made = Worksheet(sheet, key, format, run)
    if path is not None:
        made.save(path)
    return made


def _problem(run: Run, say: Words, per: str) -> list[Block]:
    data, settings = run.data, run.settings
    columns = [
        Column("sample", say("column.sample")),
        *(Column(n, n) for n in data.columns),
        Column("y", "y"),
    ]
    rows = [[i + 1, *data.rows[i], sign(data.signs[i])] for i in range(len(data))]
    stop = say(
        "sheet.stop.streak" if settings.rule.stop == "streak" else "sheet.stop",
        count=run.epoch_size,
    )
    if settings.epochs or run.outcome not in ("converged", "cycle"):
        stop = say("sheet.stop.epochs", epochs=run.epochs)
    how = say("sheet.update_rule" if settings.rule.learn_bias else "sheet.update_rule.frozen")
    return [
        say("sheet.task"),
        Table.of(columns, rows, whole=True),
        summary.start_line(run, say, most=MAX_ROWS),
        say.join(summary.convention(run, say), how),
        stop,
        say.join(say(f"sheet.fill.{per}"), say("sheet.rows")),
    ]


def _page(title: str, student: str, blocks: list[Block], format: str, say: Words) -> str:
    if format != "csv":
        name = say("sheet.named", name=student or "_" * 24)
        return document(title, [name, *blocks], format, say)
    lines = [csv_line(["# " + title]), csv_line(["# " + say("sheet.student"), student])]
    for block in blocks:
        if isinstance(block, str):
            lines.append(csv_line(["# " + block]))
        elif isinstance(block, Table):
            rows = block.rows(0, block.count)
            lines += ["\n", csv_line(c.title for c in block.columns), *map(csv_line, rows), "\n"]
    return "".join(lines)
