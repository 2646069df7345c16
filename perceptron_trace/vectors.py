"""Vectors are plain lists of numbers."""

from collections.abc import Sequence
from fractions import Fraction

from .errors import InputError

Number = int | float | Fraction
Vector = Sequence[Number]


def dot(v: Vector, w: Vector) -> Number:
    """v₁w₁ + ... + vₙwₙ

    >>> dot([1, 2], [3, 4])
    11
    """
    total: Number = 0
    for v_i, w_i in _pairs(v, w):  # not sum(), which rounds floats differently from Python 3.12 on
        total += v_i * w_i
    return total


def add(v: Vector, w: Vector) -> list[Number]:
    """[v₁ + w₁, ..., vₙ + wₙ]

    >>> add([1, 2], [3, 4])
    [4, 6]
    """
    return [v_i + w_i for v_i, w_i in _pairs(v, w)]


def scale(c: Number, v: Vector) -> list[Number]:
    """[cv₁, ..., cvₙ]

    >>> scale(-1, [3, 4])
    [-3, -4]
    """
    return [c * v_i for v_i in v]


def _pairs(v: Vector, w: Vector) -> "zip[tuple[Number, Number]]":
    if len(v) != len(w):
        raise InputError(f"Vectors of {len(v)} and {len(w)} numbers: give one weight per feature.")
    return zip(v, w)
