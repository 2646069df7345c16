"""Saved traces: one JSON format, described in docs/saved-traces.md."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain
from operator import sub
from typing import Any

from ..data.arrays import as_rows
from ..data.dataset import Dataset, Source
from ..data.grid import MAX_BYTES
from ..data.reading import read_bytes
from ..errors import InputError
from ..exact import Value
from ..output import Path, write
from .loop import MODELS, fork, learn
from .rule import Rule
from .run import Run
from .settings import Settings

FORMAT = "perceptron-trace"
VERSION = 1
_SOURCE = ("name", "label", "left_out", "incomplete", "other_classes", "skipped")


def _number(value: Value) -> int | float | str:
    """JSON writes a float as the decimal that it stands for. Other exact numbers go as text."""
    if isinstance(value, int | float):
        return value
    return str(value)


def _nested(value: Any) -> Any:
    return [_nested(part) for part in value] if isinstance(value, list | tuple) else _number(value)


def _describe(run: Run) -> dict[str, Any]:
    own = run.marks[run.inherited :]
    return {
        "steps": run.length,
        "outcome": run.outcome,
        "cycle": run.cycle and run.cycle._asdict(),
        "gaps": list(map(sub, own, chain([run.branch.at - 1], own))),
    }


def _checksum(document: dict[str, Any]) -> str:
    body = {key: value for key, value in document.items() if key != "sha256"}
    text = json.dumps(body, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def save(path: Path, timelines: Sequence[Run], current: Run) -> None:
    root = timelines[0]
    data, settings = root.data, root.settings
    document = {
        "format": FORMAT,
        "version": VERSION,
        "kind": root.model.kind,
        "data": {
            "columns": data.columns,
            "classes": [c if isinstance(c, str) else _number(c) for c in data.classes],
            "rows": data.rows if data.kinds <= {int, float} else _nested(data.rows),
            "targets": data.targets,
            "scaling": data.scaling,
            "signed": data.signed,
            "source": data.source and {name: getattr(data.source, name) for name in _SOURCE},
        },
        "settings": settings._asdict()
        | {
            "start": _nested(settings.start),
            "rate": _number(settings.rate),
            "rule": asdict(settings.rule) | {"margin": _number(settings.rule.margin)},
        },
        "run": _describe(root),
        "forks": [
            {
                "parent": timelines.index(run.branch.parent),
                "at": run.branch.at,
                "changes": {name: _nested(value) for name, value in run.branch.changes.items()},
                "run": _describe(run),
            }
            for run in timelines[1:]
        ],
        "current": timelines.index(current),
    }
    document["sha256"] = _checksum(document)
    text = json.dumps(document, separators=(",", ":")) + "\n"
    if len(text) > MAX_BYTES:  # the text is ASCII
        raise InputError(
            f"This trace is past the limit of {MAX_BYTES // 10**6} MB, and could not be opened "
            "again. Save a run with fewer rows or epochs."
        )
    write(path, text)


def is_saved(path: Path) -> bool:
    """Whether a file is meant as a saved trace, intact or not. No data file starts with a brace."""
    with open(path, "rb") as file:
        return file.read(64).removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def restore(path: Path) -> tuple[list[Run], Run]:
    """The timelines and the current one. Each is trained again and must match its record."""
    raw = read_bytes(path)
    try:
        document = json.loads(raw)
    except (ValueError, RecursionError):
        raise InputError(f"{path} is cut short or is not a saved trace. Save it again.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path} is not a saved trace. Make one with trace.save().")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise InputError(
            f"{path} has the newer format version {version}, and this release reads up to "
            f"{VERSION}. Upgrade perceptron-trace."
        )
    try:
        if version != VERSION or document["sha256"] != _checksum(document):
            raise ValueError
        timelines = _replay(document)
        return timelines, timelines[document["current"]]
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise InputError(
            f"{path} was edited or damaged after it was saved. Use the original, or train again."
        ) from None


def _replay(document: dict[str, Any]) -> list[Run]:
    saved, given = document["data"], dict(document["settings"])
    rows, kinds = as_rows(saved["rows"])
    classes, targets = tuple(saved["classes"]), tuple(saved["targets"])
    shape = len(targets), len(saved["columns"])
    if shape != (len(rows), len(rows[0])) or not set(targets) <= set(range(len(classes))):
        raise ValueError
    data = Dataset(rows, targets, classes, tuple(map(str, saved["columns"])), kinds)
    source = saved["source"] and Source(**saved["source"])
    scaling = tuple((float(mean), float(spread)) for mean, spread in saved["scaling"])
    data = replace(data, source=source, scaling=scaling, signed=saved["signed"])

    start, fractions, size = given.pop("start"), given.pop("fractions"), len(rows[0]) + 1
    w = [start[i : i + size - 1] for i in range(0, len(start), size)]
    b = start[size - 1 :: size]
    if document["kind"] != "multiclass":
        data, (w,), (b,) = data.binary(), w, b
    settings = Settings.of(data, w=w, b=b, rule=Rule(**given.pop("rule")), **given)
    model = MODELS[document["kind"]](data, settings._replace(fractions=bool(fractions)))

    record = document["run"]
    timelines = [_verified(learn(model, most_epochs=_epochs_needed(record)), record)]
    for branch in document["forks"]:
        parent, record = timelines[branch["parent"]], branch["run"]
        if branch["at"] not in range(parent.length + 1):
            raise ValueError
        run = fork(parent, branch["at"], branch["changes"], _epochs_needed(record))
        timelines.append(_verified(run, record))
    return timelines


def _epochs_needed(record: dict[str, Any]) -> int:
    """Nearly every epoch has an update, so a small file cannot ask for a long replay."""
    return len(record["gaps"]) + 2


def _verified(run: Run, record: dict[str, Any]) -> Run:
    if record["outcome"] == "interrupted" and record["steps"] in range(run.length + 1):
        run.interrupt(record["steps"])
    if _describe(run) != record:
        raise ValueError
    return run
