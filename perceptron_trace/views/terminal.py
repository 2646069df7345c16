"""A rough plot for the terminal."""

import re
import sys
from typing import Any

from ..errors import InputError
from ..output import printable
from ..training.run import Run
from .geometry import Plane
from .numbers import rounded
from .words import Words

_WIDE, _HIGH = 56, 18


def sketch(run: Run, at: int, say: Words) -> str:
    if len(run.data.columns) > 2:
        raise InputError(say("sketch.features"))
    try:
        import plotille
    except ImportError:
        raise InputError(say("sketch.install", python=sys.executable)) from None
    plane, state = Plane(run.data, None), run.state(at, lossless=True)
    canvas = plotille.Canvas(_WIDE, _HIGH, 0, 0, 1, 1)

    def place(point: Any) -> list[float]:
        spans = zip(point, (plane.x, plane.y))
        return [min(float((value - span.low) / span.size), 0.99) for value, span in spans]

    several = run.model.kind == "multiclass"
    ends = [] if several else plane.boundary(plane.line(state.weights))
    if ends:
        canvas.line(*place(ends[0]), *place(ends[1]))
    symbols = "abcdefghijklmnopqrstuvwxyz" if several else "-+"
    for index, point in plane.points.items():
        canvas.point(*place(point), marker=symbols[run.data.targets[index] % 26])
    if at and run.model.kind != "batch":
        canvas.point(*place(plane.point(run.index_of(at - 1))), marker="@")
    drawing = canvas.plot(linesep="\n").replace("\u2800", " ")
    if printable(drawing) != drawing:  # GBK and cp1252 have no Braille
        drawing = re.sub("[\u2801-\u28ff]", ".", drawing)
    sides = [rounded(plane.y.high, 3), *[""] * (_HIGH - 2), rounded(plane.y.low, 3)]
    lines = [f"{side:>9} |{row}".rstrip() for side, row in zip(sides, drawing.split("\n"))]
    low, high = rounded(plane.x.low, 3), rounded(plane.x.high, 3)
    lines += [" " * 10 + "+" + "-" * _WIDE, " " * 11 + low + high.rjust(_WIDE - len(low))]
    if several:
        return "\n".join([*lines, say("sketch.classes", names=run.data.classes[:26])])
    missing = "" if ends else say("plot.outside" if any(state.w) else "plot.no_boundary")
    return "\n".join(filter(None, [*lines, say("sketch.key"), missing]))
