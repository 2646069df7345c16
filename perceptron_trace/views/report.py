"""A lesson made from one run."""

import os
from collections.abc import Iterator
from urllib.parse import quote

from ..errors import choose
from ..output import Path, write
from ..training.run import Run
from . import explain, plots, summary
from .document import Block, Figure, Heading, Html, Working, document
from .formats import LONG
from .player import player
from .tables import run_table
from .words import Words

MAX_BYTES = 1_900_000
MAX_COUNTED_STEPS = 100_000


class Page(str):
    """A report's text. A notebook shows it as a page."""

    def _repr_markdown_(self) -> str | None:
        return None if self.startswith("<!doctype") else str(self)

    def _repr_html_(self) -> str | None:
        if not self.startswith("<!doctype"):
            return None
        source = self.replace("&", "&amp;").replace('"', "&quot;")
        return f'<iframe srcdoc="{source}" width="100%" height="800" style="border:0"></iframe>'


def report(run: Run, say: Words, format: str, path: Path | None) -> Page:
    choose("A report's format", format, ("markdown", "html"))
    name = run.data.source.name if run.data.source else say("report.unnamed")
    title, curves = say("report.title", name=name), plots.Curves(run, say)
    blocks = list(_lesson(run, say, curves))
    links = {}
    if format == "html":
        room = MAX_BYTES - len(document(title, blocks, format, say).encode()) - 10_000
        blocks.insert(0, Html(player(run, say, curves, room)))
    elif path is not None:  # repository pages do not show embedded pictures
        for figure in blocks:
            if isinstance(figure, Figure):
                beside = f"{os.path.splitext(path)[0]}-{figure.name}.svg"
                figure.picture.save(beside)
                links[figure.name] = quote(os.path.basename(beside))
    page = Page(document(title, blocks, format, say, links))
    if path is not None:
        write(path, page)
    return page


def _lesson(run: Run, say: Words, curves: plots.Curves) -> Iterator[Block]:
    kind, drawable = run.model.kind, len(run.data.columns) <= 2
    yield Heading(say("report.setting"))
    yield from (*summary.setting(run, say), summary.convention(run, say))
    if kind == "online":
        yield from (Heading(say("report.cases")), say("report.cases.text"))
        if run.length > MAX_COUNTED_STEPS:
            yield say("report.cases.some", count=MAX_COUNTED_STEPS)
        yield run_table(run, say, "cases", (1, MAX_COUNTED_STEPS))
    yield Heading(say("report.steps"))
    if run.marks:
        yield say("report.first")
        yield Working(explain.layout(explain.working(run.step(run.marks[0]), say)))
    every = run.length <= LONG
    yield say("report.visits" if every else "report.updates")
    yield run_table(run, say, "visits" if every else "updates")
    if drawable:
        yield Figure("filmstrip", plots.filmstrip(run, say))
    yield Heading(say("report.loss"))
    yield say("report.loss.multiclass" if kind == "multiclass" else "report.loss.text")
    # The first moment with a loss to add up teaches more than the zeros at the start.
    moments = [mark + 1 for mark in run.marks[:20]]
    yield run_table(run, say, "loss", next((at for at in moments if run.state(at).loss), 0))
    yield Figure("curves", curves.picture(""))
    yield Heading(say("report.verdict"))
    yield from summary.verdict(run, say)
    if drawable:
        yield Figure("boundary", plots.plot(run, say))
