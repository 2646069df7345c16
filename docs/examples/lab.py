"""A lab in three parts: separate two sets, vary the start and the order, then break it."""

from perceptron_trace import load, separability, sweep, train

data = load("lab")
trace = train(data, w=[1, 1], b=1)
print(trace.weights, "after", trace.epochs, "epochs")
trace.plot().save("lab.svg")

starts = [[1, 1, 1], [1, 2, 1], [-5, -4, 1], [0, 2, 1], [-10, -10, 1]]
print([run.weights for run in sweep(data, starts=starts)])
print(train(data, w=[1, 1], b=1, order=[2, 0, 4, 5, 1, 3]).weights)

tangled = load("lab-inseparable")
print(train(tangled, w=[1, 1], b=1).cycle)
print(separability(tangled).certificate)
