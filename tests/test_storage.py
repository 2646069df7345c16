"""Saved traces open whole, or not at all."""

import json
import os
from fractions import Fraction
from pathlib import Path
from unittest.mock import patch

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_trace import (
    InputError,
    Rule,
    Session,
    Trace,
    load,
    train,
    train_batch,
    train_multiclass,
)
from perceptron_trace.training import storage

SAVED = Path(__file__).parent / "saved"


@given(
    naive.problems(kinds=(naive.small, naive.thirds, naive.awkward)),
    st.sampled_from([train, train_batch, train_multiclass]),
    st.booleans(),
)
def test_a_trace_comes_back_the_same(tmp_path_factory, problem, trainer, shuffle):
    X, y, options = problem
    options |= {"order": "shuffle"} if shuffle else {}
    options |= (
        {"w": None, "rule": Rule(margin=options["rule"].margin)}
        if trainer is train_multiclass
        else {}
    )
    trace, path = trainer(X, y, **options), tmp_path_factory.getbasetemp() / "trace.json"
    trace.save(path)
    again = Trace.open(path)
    assert again == trace and (again.outcome, again.cycle) == (trace.outcome, trace.cycle)
    assert repr(again.weights) == repr(trace.weights) and again.table() == trace.table()


def test_version_1_files_open():
    trace = Trace.open(SAVED / "v1-forks.json")
    assert [Trace(run).weights for run in trace.timelines] == [[-1, 4, -3], [1, 1, -5], [1, 1, -5]]
    assert trace[:11] == train(load("three-points"))[:11] and "after step 11" in Session(
        trace
    ).execute("timelines")
    shuffled = Trace.open(SAVED / "v1-shuffled.json")
    assert shuffled.predict([(3, 3)]) == ["是"] and shuffled[0].x in [
        (3, 3),
        (4, Fraction(1, 3)),
        (1, 1),
    ]
    assert Trace.open(SAVED / "v1-late-cycle.json").cycle.start > 1024
    assert Trace.open(SAVED / "v1-floats.json")[2].score == 2**-54
    assert Trace.open(SAVED / "v1-batch.json") == train_batch(load("lab"))
    assert Trace.open(SAVED / "v1-multiclass.json").w == [[0, -2], [2, 0], [-2, 0]]


def test_a_long_run_is_saved_small(folder):
    train(load("iris", classes=["setosa", "versicolor"], features=[0, 1])).save("iris.json")
    assert os.path.getsize("iris.json") < 8000 and len(Trace.open("iris.json")) == 70100


def test_any_cut_or_edit_is_refused(folder):
    text = (SAVED / "v1-forks.json").read_text().strip()
    damaged = [text[:end] for end in range(0, len(text), 7)] + ["[]", "[" * 100_000]
    damaged += [
        text[:at] + str(9 - int(c)) + text[at + 1 :] for at, c in enumerate(text) if c.isdigit()
    ]
    for each in damaged:
        Path("bad.json").write_text(each)
        with pytest.raises(InputError, match=r"cut short|not a saved trace|edited|newer"):
            Trace.open("bad.json")


@pytest.mark.parametrize(
    ("part", "key", "value"),
    [
        ("run", "gaps", [1, 2]),
        ("run", "outcome", "cycle"),
        ("run", "steps", 10**12),
        ("settings", "rate", "1e999999999"),
        ("settings", "start", [1]),
        ("data", "targets", [0, 1, 7]),
        ("data", "rows", [[9, 9], [4, 2], [2, 1]]),
        ("data", "classes", None),
    ],
)
def test_a_fresh_checksum_does_not_hide_an_edit(folder, part, key, value):
    document = json.loads((SAVED / "v1-forks.json").read_text())
    document[part][key] = value
    Path("bad.json").write_text(json.dumps(document | {"sha256": storage._checksum(document)}))
    with pytest.raises(InputError, match="edited"):
        Trace.open("bad.json")


def test_a_newer_file_asks_for_an_upgrade(folder):
    Path("new.json").write_text('{"format": "perceptron-trace", "version": 2}')
    with pytest.raises(InputError, match="Upgrade"):
        Trace.open("new.json")


def test_a_failed_write_leaves_the_old_file(folder):
    Path("run.json").write_text("old")
    with (
        patch("os.replace", side_effect=OSError(28, "No space")),
        pytest.raises(InputError, match="No space"),
    ):
        train(load("or")).save("run.json")
    assert (os.listdir(), Path("run.json").read_text()) == (["run.json"], "old")


def test_a_trace_too_big_to_open_is_not_saved(folder):
    trace = train(load("or"))
    trace.save("fits.json")
    size = os.path.getsize("fits.json")
    with patch.object(storage, "MAX_BYTES", size):
        trace.save("fits.json")
    with patch.object(storage, "MAX_BYTES", size - 1), pytest.raises(InputError, match="limit"):
        trace.save("big.json")
    assert os.listdir() == ["fits.json"]
