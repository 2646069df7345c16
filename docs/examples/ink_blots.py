"""Tell two ink blots apart, and test on points that training never saw."""

from perceptron_trace import Perceptron, make_blobs, train_test_split

X, y = make_blobs(n_samples=100, centers=2, n_features=2, cluster_std=0.6, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.5, random_state=0)

model = Perceptron().fit(X_train, y_train)
print(len(model.trace.updates), "updates, b =", model.b)
print("accuracy:", model.score(X_test, y_test))
model.trace.report(path="ink-blots.html")
