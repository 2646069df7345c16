"""The progress of a long run, on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..training.loop import Progress
from .words import width, words


@contextmanager
def progress(lang: str | None = None) -> Iterator[Progress]:
    """One line that rewrites itself, and is gone at the end."""
    shown = 0

    def show(epochs: int, updates: int) -> None:
        nonlocal shown
        if sys.stderr and sys.stderr.isatty():
            line = words(lang)("progress", epochs=epochs, updates=updates)
            shown = width(line)
            print("\r" + line, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print("\r" + " " * (shown + 2) + "\r", end="", file=sys.stderr, flush=True)
