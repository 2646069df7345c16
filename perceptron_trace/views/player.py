"""The step player of an HTML report. Every frame is worked out here; player.js only shows them."""

import json
from collections.abc import Callable

from ..training.run import Run
from . import explain, summary
from .columns import Notation
from .document import asset
from .formats import cell, escape, lay_out
from .geometry import affordable, spread
from .numbers import Style
from .plots import Curves, Scene
from .words import Words

MAX_FRAMES = 500
_BUTTONS = ("previous-update", "back", "play", "forward", "next-update")
_CELLS = Style(4, 7, most=4)


def player(run: Run, say: Words, curves: Curves, budget: int) -> str:
    """The player's markup, with as many frames as `budget` bytes allow."""
    layers: Callable[[int], list[str]]
    if len(run.data.columns) <= 2:
        scene, names = Scene(run, say), ["visit", "regions", "rings", "caption"]
        empty = scene.stack([f'<g id="{name}"></g>' for name in names])
        stage = scene.picture(say("report.player"), empty, scene.entries(True))
        layers = lambda at: scene.layers(at, visit=True)  # noqa: E731
    else:
        stage, names = curves.picture('<g id="cursor"></g>'), ["cursor"]
        layers = lambda at: [curves.cursor(at)]  # noqa: E731
    slots, budget = [*names, "explanation", "loss", "row"], budget - len(stage.encode())
    fields = Notation(run, say).fields(None, for_programs=False)[:16]
    columns = [column for column, _ in fields]

    def parts(at: int) -> list[str]:
        state = run.state(at, lossless=True)
        step = run.step(at - 1, lossless=True) if at else None
        lines = explain.working(step, say) if step else [summary.start_line(run, say)]
        row = [cell(get(step), "html", _CELLS) if step else "" for _, get in fields]
        loss = say("player.loss", loss=state.loss, wrong=state.misclassified, total=len(run.data))
        words = "\n  ".join(escape(line, "html") for line in lines)
        return [*layers(at), words, escape(loss, "html"), lay_out(columns, [row], "html")]

    known: dict[int, list[str]] = {}
    most = affordable(run.data, MAX_FRAMES)
    while True:
        shown = _positions(run, most)
        pieces: dict[str, int] = {}
        frames, size = [], 0
        for at in shown:
            known[at] = known.get(at) or parts(at)
            size += sum(len(json.dumps(part)) for part in known[at] if part not in pieces) + 100
            places = [pieces.setdefault(part, len(pieces)) for part in known[at]]
            frames.append({"step": at, "updated": run.updated_at(at), "parts": places})
            if size * 1.05 > budget and most > 4:
                break
        else:
            break
        most = max(4, min(len(frames), most) * 4 // 5)
    record = {"slots": slots, "pieces": list(pieces), "frames": frames, "last": run.length}
    data = json.dumps(record, separators=(",", ":")).replace("</", "<\\/")
    thinned = f"<p>{say('player.thinned', shown=len(shown) - 1, total=run.length)}</p>"
    captions = f' data-play="{say("player.play")}" data-pause="{say("player.pause")}"'
    buttons = "".join(
        f'<button id="{name}"{captions * (name == "play")}>{say("player." + name)}</button>'
        for name in _BUTTONS
    )
    return (
        f'<div id="controls">{buttons}<input id="slider" type="range" min="0" '
        f'max="{len(frames) - 1}" value="0" aria-label="{say("column.step")}">'
        f'<span id="counter"></span></div>\n<div id="row" class="table"></div>\n'
        f'<div id="stage"><div>{stage}</div><div>'
        '<pre id="explanation" aria-live="polite"></pre><p id="loss"></p>'
        f"<p>{say('player.keys')}</p>{thinned * (len(shown) <= run.length)}</div></div>\n"
        f'<script id="frames" type="application/json">{data}</script>\n'
        f"<script>\n{asset('player.js')}</script>"
    )


def _positions(run: Run, most: int) -> list[int]:
    """Every step; or the first steps and then updates, evenly spaced if they too are too many."""
    if run.length < most:
        return list(range(run.length + 1))
    opening = most // 10
    later = spread(run.marks[run.updates_before(opening) :], most - opening - 2)
    return sorted({*range(opening + 1), *(mark + 1 for mark in later), run.length})
