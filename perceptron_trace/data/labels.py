"""Which labels are the same class, and which class is +1."""

from collections.abc import Hashable, Sequence
from typing import Any

from ..errors import InputError, brief, listed
from ..exact import KEYBOARD, checked, fraction, is_number

_OPPOSITES: list[tuple[Any, Any]] = [
    (-1, 1), (0, 1), ("no", "yes"), ("false", "true"), ("-", "+"), ("否", "是"),
    ("负", "正"), ("负类", "正类"), ("负例", "正例"), ("反例", "正例"),
]  # fmt: skip


def key(label: Any) -> Hashable:
    """What makes a class: 1, 1.0 and "+1" are one, and so are "Cat" and " cat"."""
    if type(label) is int:
        return label
    if isinstance(label, str):
        text = label.translate(KEYBOARD).strip().casefold()
        if not text:
            raise InputError("it is empty")
        if not is_number(text):
            return text
    return fraction(checked(label))


def group(labels: Sequence[Any]) -> tuple[list[int], list[Any]]:
    """Each label's place in the sorted classes, and the classes as they were first spelled."""
    keys: dict[Any, Any] = {}
    for row, label in enumerate(labels, 1):
        try:
            if label not in keys:
                keys[label] = key(label)
        except (InputError, TypeError):
            raise InputError(
                f"Row {row}: {brief(label)} cannot be a label. Give a number or a name."
            ) from None
    spelled = {found: label for label, found in reversed(keys.items())}
    ranked = sorted(spelled, key=lambda found: (isinstance(found, str), found))
    if tuple(reversed(ranked)) in _OPPOSITES:
        ranked.reverse()
    place = {found: index for index, found in enumerate(ranked)}
    targets = {label: place[found] for label, found in keys.items()}
    return list(map(targets.__getitem__, labels)), [spelled[found] for found in ranked]


def usual_pair(label: Any) -> list[Any] | None:
    """[negative, positive], where one label alone tells which it is."""
    if isinstance(label, bool):
        return [False, True]
    for pair in _OPPOSITES:
        if key(label) in pair:
            return [label if side == key(label) else side for side in pair]
    return None


def find(wanted: Any, classes: Sequence[Any]) -> int:
    """The place of a class. "setosa" finds "Iris-setosa": copies of that set differ."""
    try:
        target = key(wanted)
    except InputError:
        target = None
    for place, label in enumerate(classes):
        if target is not None and _species(key(label)) == _species(target):
            return place
    raise InputError(f"There is no class {brief(wanted)}. The classes are {listed(classes)}.")


def _species(name: Hashable) -> Hashable:
    return name.removeprefix("iris-") if isinstance(name, str) else name
