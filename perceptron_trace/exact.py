"""Numbers as the pencil means them: 0.1 is one tenth, not the float nearest to it."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from math import floor, isfinite, lcm, log10
from numbers import Integral, Rational, Real
from typing import Any

from .errors import InputError, brief
from .vectors import Number

# A checked input. A float stands for the decimal that it prints as, which keeps big data cheap.
Value = int | float | Decimal | Fraction

MAX_DIGITS = 1000
MAX_EXPONENT = 400
FLOAT_DIGITS = 15  # a decimal this short comes back from a float unchanged
_HUGE = 10**MAX_EXPONENT
_SHORT = 10**FLOAT_DIGITS
_POWERS: list[int] = [10**places for places in range(24)]
_TOO_BIG = f"is past the limit of {MAX_DIGITS} digits and sizes from 1e-{MAX_EXPONENT} to 1e400"
_DECIMAL = re.compile(r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?0*(\d+))?")
_FRACTION = re.compile(r"([-+]?\d+) ?/ ?(\d+)")
KEYBOARD = str.maketrans("０１２３４５６７８９．＋－−–／\u3000\xa0", "0123456789.+---/  ")


def is_number(text: str) -> bool:
    return bool(_DECIMAL.fullmatch(text) or _FRACTION.fullmatch(text))


def parse(text: str) -> Value:
    """The number that the text shows, exactly.

    >>> parse("1/3"), parse("−２.5e1")
    (Fraction(1, 3), -25.0)
    """
    text = text.translate(KEYBOARD).strip()
    if len(text) > MAX_DIGITS:
        raise InputError(f"{brief(text)} {_TOO_BIG}")
    if match := _DECIMAL.fullmatch(text):
        if len(match[1] or "") > 4 or abs((decimal := Decimal(text)).adjusted()) > MAX_EXPONENT:
            raise InputError(f"{brief(text)} {_TOO_BIG}")
        return float(text) if Decimal(repr(float(text))) == decimal else decimal
    if (match := _FRACTION.fullmatch(text)) and int(match[2]):
        return checked(Fraction(int(match[1]), int(match[2])))
    raise InputError(f"{brief(text)} is not a number")


def checked(value: Any) -> Value:
    """A finite number, from Python, numpy or text."""
    if isinstance(value, float):
        if isfinite(value):
            return float(value)
        raise InputError(f"{value} is not a finite number")
    if isinstance(value, int | Rational):
        top, bottom = int(value.numerator), int(value.denominator)
        if abs(top) > _HUGE or bottom > _HUGE:
            raise InputError(f"the number {_TOO_BIG}")
        return top if isinstance(value, int | Integral) else Fraction(top, bottom)
    if isinstance(value, str | Decimal | Real):  # str() of a 32-bit float is what its user typed
        return parse(str(value))
    if getattr(value, "shape", None) == () and value.item() is not value:
        return checked(value.item())
    raise InputError(f"{brief(value)} is not a number")


def named(name: str, value: Any) -> Value:
    """`checked`, for an argument."""
    try:
        return checked(value)
    except InputError as error:
        raise InputError(f"{name}: {error}.") from None


def whole(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high}, not {brief(value)}.")
    return int(value)


def ratio(value: Value) -> tuple[int, int]:
    return (Decimal(repr(value)) if isinstance(value, float) else value).as_integer_ratio()


def fraction(value: Value) -> Fraction:
    return Fraction(*ratio(value))


def scaled(value: Value, unit: int) -> int:
    """value × unit, where the unit is a common denominator."""
    if type(value) is float and "e" not in (text := repr(value)):  # twice as quick as Decimal
        return int(text.replace(".", "")) * unit // _POWERS[len(text) - text.index(".") - 1]
    top, bottom = ratio(value)
    return top * unit // bottom


def plain(top: int, bottom: int) -> Number:
    """top/bottom as an int where whole, else the nearest float, else (out of range) a Fraction.

    >>> plain(6, 3), plain(3, 10)
    (2, 0.3)
    """
    if top % bottom == 0:
        return top // bottom
    try:
        return top / bottom or Fraction(top, bottom)
    except OverflowError:
        return Fraction(top, bottom)


def outward(value: Value) -> Number:
    """A checked input, as the caller gets it back."""
    if isinstance(value, Fraction) or (isinstance(value, float) and value % 1):
        return value
    return plain(*ratio(value))


def short_denominator(rows: Sequence[Sequence[Any]]) -> int | None:
    """The power of ten that makes these ints and floats whole, where round() can then find them."""
    unit = 1
    for values in (rows[0], chain.from_iterable(rows)):  # long decimals show in the first row
        distinct = set(values)
        largest = max(max(distinct), -min(distinct), 1)
        if largest * unit >= _SHORT:
            return None
        for value in distinct:
            while round(value * unit) / unit != value:
                unit *= 10
                if largest * unit >= _SHORT:
                    return None
    return unit


def common_denominator(rows: Sequence[Sequence[Any]], kinds: set[type]) -> int:
    """A number that makes every value whole. Floats are bounded, not read: that takes too long."""
    floats: Iterable[float] = chain.from_iterable(rows)
    others = set()
    if not kinds <= {int, float}:
        floats = (value for value in floats if type(value) is float)
        others = {ratio(value)[1] for row in rows for value in row if type(value) is not float}
    smallest = min(filter(None, map(abs, floats)), default=1e17)
    return lcm(10 ** max(0, 17 - floor(log10(smallest))), *others)
