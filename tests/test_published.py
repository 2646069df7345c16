"""Worked examples that others have published, number for number."""

import pytest

from perceptron_trace import (
    YN,
    Case,
    Rule,
    check,
    load,
    loss,
    train,
    train_batch,
    train_multiclass,
    update,
)

LI_HANG = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]


def rows(steps):
    return [[*step.w_after, step.b_after] for step in steps]


def test_the_plain_functions_leave_their_arguments_alone():
    data, w = [[(3, 6), 1], [(4, 2), 1], [(2, 1), -1]], [0, 0]
    assert YN(data[0], w, 0) == 0
    assert update(data[0], w, 0, rate=2) == ([6, 12], 2)
    assert check(data, w, 0) == ([1, 5], 0, 2)
    assert (loss(data, [1, 5], 0), loss(data, w, 0), w) == (7, 0, [0, 0])
    with pytest.raises(ValueError, match="one weight per feature"):
        YN(data[0], [0], 0)


def test_three_points():
    trace = train(load("three-points"))
    assert (trace.w, trace.b, trace.epochs, len(trace)) == ([-1, 4], -3, 7, 21)
    assert [step.number for step in trace.updates] == [1, 3, 6, 9, 11, 12, 15, 17, 18]
    assert [step.loss for step in trace.updates] == [13, 7, 1, 8, 6, 0, 9, 5, 0]
    assert trace[11].misclassified == 1


def test_li_hang():
    trace = train(load("li-hang"))
    assert [step.index for step in trace.updates] == [0, 2, 2, 2, 0, 2, 2]
    assert rows(trace.updates) == [
        [3, 3, 1],
        [2, 2, 0],
        [1, 1, -1],
        [0, 0, -2],
        [3, 3, -1],
        [2, 2, -2],
        [1, 1, -3],
    ]
    assert trace.dual().alpha == [2, 0, 5]
    assert trace.dual().gram == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]


def test_li_hang_in_the_other_order():
    order = [0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2]
    trace = train(*LI_HANG, order=order, epochs=1)
    assert ([step.index for step in trace.updates], trace.weights) == (order, [2, 1, -5])


@pytest.mark.parametrize(
    ("w", "final"),
    [
        ([1, 1], [-4, -2, 8]),
        ([1, 2], [-4, -2, 8]),
        ([-5, -4], [-3, -1, 5]),
        ([0, 2], [-3, -1, 5]),
        ([-10, -10], [-4, -2, 9]),
    ],
)
def test_lab_starts(w, final):
    assert train(load("lab"), w=w, b=1).weights == final


def test_lab_has_sixteen_epochs_and_all_six_cases_and_its_order_matters():
    trace = train(load("lab"), w=[1, 1], b=1)
    assert (trace.epochs, {step.case for step in trace}) == (16, set(Case))
    assert train(load("lab"), w=[1, 1], b=1, order=[2, 0, 4, 5, 1, 3]).weights == [-2, -1, 4]


@pytest.mark.parametrize(("w", "final"), [([1, 1], [-3, 1, -2]), ([4, -2], [-1, 2, -1])])
def test_lab_inseparable(w, final):
    trace = train(load("lab-inseparable"), w=w, b=1, epochs=501)
    assert (trace.weights, trace.epochs, trace.outcome) == (final, 501, "cycle")
    assert train(load("lab-inseparable"), w=w, b=1).cycle.period == 6


def test_ucas_two_classes():
    trace = train([(0, 0), (0, 1), (1, 0), (1, 1)], [1, 1, -1, -1])
    changes = [[0, 0, 1], [-1, 0, 0], [-1, 0, 1], [-2, 0, 0]]
    assert rows(trace) == [row for row in changes for _ in range(2)] + [[-2, 0, 1]] * 8


def test_ucas_three_classes():
    trace = train_multiclass(
        [(0, 0), (1, 1), (-1, 1)], [0, 1, 2], rivals="all", rule=Rule(stop="streak")
    )
    assert trace.weights == [[0, -2, 0], [2, 0, -2], [-2, 0, -2]]
    assert [step.scores for step in trace] == [
        [0, 0, 0],
        [1, -1, -1],
        [0, 0, -2],
        [-1, -1, -1],
        [-2, 0, -4],
        [-2, -4, 0],
        [0, -2, -2],
    ]


def test_batch_on_twenty_points():
    x1 = [
        0.1,
        6.8,
        -3.5,
        2,
        4.1,
        3.1,
        -0.8,
        0.9,
        5,
        3.9,
        7.1,
        -1.4,
        4.5,
        6.3,
        4.2,
        1.4,
        2.4,
        2.5,
        8.4,
        4.1,
    ]
    x2 = [
        1.1,
        7.1,
        -4.1,
        2.7,
        2.8,
        5,
        -1.3,
        1.2,
        6.4,
        4,
        4.2,
        -4.3,
        0,
        1.6,
        1.9,
        -3.2,
        -4,
        -6.1,
        3.7,
        -2.2,
    ]
    trace = train_batch(zip(x1, x2), [1] * 10 + [-1] * 10)
    assert (trace.weights, len(trace.updates)) == ([-30.4, 34.1, 34], 23)


def test_cs188():
    trace = train([(1, 1), (3, 2), (2, 4), (3, 4), (2, 3)], [-1, 1, 1, 1, -1], b=-1, epochs=1)
    assert ([step.score for step in trace], trace.weights) == ([-1, -1, 14, 17, 12], [1, -1, -1])
    w = [[-2, 2, 1], [0, 3, 4], [1, 4, -2]]
    trace = train_multiclass(
        [(-2, 3, 1)], [2], w=w, b=[0, 0, 0], epochs=1, rule=Rule(learn_bias=False)
    )
    assert (trace[0].scores, trace.w) == ([11, 13, 8], [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]])


def test_mit():
    trace = train([(-1, -1), (1, 0), (-1, 1.5)], [1, -1, 1], rule=Rule(learn_bias=False))
    assert rows(trace.updates) == [[-1, -1, 0], [-2, 0.5, 0]]
    trace = train([(1, 2), (-1, 0)], [1, 1], epochs=2, order=[1, 0])
    assert (trace.weights, trace.averaged().w, trace.averaged().b) == (
        [0, 2, 2],
        [-0.25, 1.5],
        1.75,
    )


def test_iris_for_ten_epochs():
    data = load("iris", features=[0, 2], classes=["setosa", "versicolor"])
    trace = train(data, rate=0.2, epochs=10, rule=Rule(tie="positive"))
    assert (trace.weights, trace.updates_per_epoch) == (
        [-0.68, 1.82, -0.4],
        [2, 2, 3, 2, 1, 0, 0, 0, 0, 0],
    )


def test_iris_sepals_differ_between_the_pencil_and_floats():
    data = load("iris", features=[0, 1], classes=["setosa", "versicolor"])
    exact, floats = train(data), train(data, exact=False)
    assert (exact.weights, len(exact.updates), exact.epochs) == ([79, -100.7, -124], 1518, 701)
    assert (len(floats.updates), floats.epochs) == (1562, 721)


def test_nand_with_a_fixed_threshold():
    X = [(1, 0, 0), (1, 0, 1), (1, 1, 0), (1, 1, 1)]
    trace = train(
        X, [1, 1, 1, 0], b=-0.5, rate=0.1, epochs=7, rule=Rule("negative", learn_bias=False)
    )
    tenths = (
        "1 0 0,2 0 1,3 1 1,3 1 1,4 1 1,5 1 2,5 1 2,4 0 1,5 0 1,5 0 1,"
        "6 1 1,5 0 0,6 0 0,6 0 0,6 0 0,5 -1 -1,6 -1 -1,7 -1 0,7 -1 0,"
        "6 -2 -1,6 -2 -1,7 -2 0,8 -1 0,7 -2 -1,7 -2 -1,7 -2 -1,8 -1 -1"
    )
    assert rows(trace[:27]) == [
        [*(int(n) / 10 for n in row.split()), -0.5] for row in tenths.split(",")
    ]
