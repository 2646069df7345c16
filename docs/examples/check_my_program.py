"""Let the marker find the bug in a perceptron of your own."""

from perceptron_trace import load, mark, train

data = load("three-points")
w, b, history = [0, 0], 0, []
for _ in range(7):
    for x, y in data:
        if y * (w[0] * x[0] + w[1] * x[1] + b) <= 0:
            w[0] += y * x[0]
            w[1] += y * x[1]
            b += y
            history.append((w, b))

print(mark(history, train(data)))
