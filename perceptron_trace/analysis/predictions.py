"""What a run's weights say about other points."""

from typing import Any

from ..data.dataset import Dataset
from ..training.model import Weights
from ..training.run import Run
from .readouts import Averaged, Pocket


def weights_of(run: Run, readout: str = "") -> Weights:
    """The final weights, or those of the "pocket" or the "averaged" read-out, in inner units."""
    if readout == "averaged":
        return tuple(value * run.model.weight_unit for value in Averaged(run).exact_weights)
    return run.state(Pocket(run).step if readout == "pocket" else run.length).inner


def predicted(run: Run, points: Any, readout: str = "") -> list[int]:
    """Each point's place among the run's classes."""
    scores, _ = run.model.scores_of(weights_of(run, readout), run.data.aligned(points))
    return list(map(run.model.winner, scores))


def hits(run: Run, test: Dataset, readout: str = "") -> int:
    places = run.data.places_of(test)
    return sum(places[t] == found for t, found in zip(test.targets, predicted(run, test, readout)))
