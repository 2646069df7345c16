"""The whole algorithm with the plain functions, and no tracer."""

from perceptron_trace import check, loss

data = [[(3, 6), 1], [(4, 2), 1], [(2, 1), -1]]
w, b, updates = [0, 0], 0, None
while updates != 0:
    w, b, updates = check(data, w, b)
    print(f"{updates} updates, w = {w}, b = {b}, L = {loss(data, w, b)}")
