"""Where the title ends, which row is the header, and where the data starts."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain

from ..errors import InputError, brief, listed
from .grid import SAMPLE, Grid, looks_numeric

LABEL_NAMES = ("label", "class", "target", "标签", "类别", "y")  # y last: x,y,label is common
_ROW_NUMBER = re.compile(r"(unnamed(: ?\d+)?|id|index|no\.|编号|序号|#)?")
MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null", "none"}


@dataclass
class Sheet:
    """The data of a file, by column."""

    names: list[str] | None
    columns: list[list[str]]
    lines: list[int]
    skipped: int

    def name(self, column: int) -> str:
        return (self.names and self.names[column]) or f"column {column + 1}"

    def title(self, column: int) -> str:
        name = self.names and self.names[column]
        return f"column {column + 1}" + (f" ({brief(name)})" if name else "")

    def place(self, row: int, column: int) -> str:
        return f"Line {self.lines[row]}, {self.title(column)}"

    def is_row_number(self, column: int) -> bool:
        if not self.names or (not self.names[column] and any(self.names[:column])):
            return False
        return bool(_ROW_NUMBER.fullmatch(self.names[column].casefold()))

    def is_blank(self, column: int) -> bool:
        named = self.names and self.names[column]
        return not named and not any(map(str.strip, self.columns[column]))


def _trimmed(row: list[str]) -> list[str]:
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _usual(cells: list[str]) -> bool:
    names = [cell.casefold() for cell in cells if cell]
    return any(name in LABEL_NAMES or _ROW_NUMBER.fullmatch(name) for name in names)


def _find_header(grid: Grid) -> tuple[list[str] | None, int, int]:
    """The header if there is one, the index of the first data row, and the width of the data."""
    top = [_trimmed(row) for row in grid.rows[:SAMPLE]]
    body = [row for row in top if 2 * sum(map(looks_numeric, row)) >= sum(map(bool, row))] or top
    width = Counter(map(len, body)).most_common(1)[0][0]
    body = [row for row in body if len(row) == width]
    numeric = [2 * sum(looks_numeric(row[j]) for row in body) >= len(body) for j in range(width)]

    def recurs(index: int, column: int) -> bool:
        cell, later = top[index][column].casefold(), chain(top[index + 1 :], grid.rows[-SAMPLE:])
        return any(
            row is not grid.rows[index] and column < len(row) and row[column].casefold() == cell
            for row in later
            if any(map(looks_numeric, row))
        )

    def is_heading(index: int) -> bool:
        """Nothing in this row is what its column holds further down."""
        row = top[index][:width]
        if len(row) > 2 and row == ["", *map(str, range(width - 1))]:  # as pandas numbers them
            return index == 0
        if any(cell and not numeric[j] and recurs(index, j) for j, cell in enumerate(row)):
            return False
        if any(numeric[j] and looks_numeric(cell) for j, cell in enumerate(row)):
            return _usual(row) and not any(row[j].lower() == "y" for j in _text(numeric, row))
        return not all(cell.casefold() in MISSING for cell in row)

    def is_title(index: int) -> bool:
        """Text first, and either short of a data row or with a whole header below it."""
        filled = [cell for cell in top[index] if cell]
        if looks_numeric(filled[0]) and not any(map(_is_word, filled)):
            return False
        numbers = sum(numeric[j] and looks_numeric(c) for j, c in enumerate(top[index][:width]))
        headed = any(
            len(row) == width and not any(map(looks_numeric, row))
            for row in top[index + 1 : index + 4]
        )
        return (len(top[index]) != width and 2 * numbers < sum(numeric)) or (
            headed and numbers < sum(numeric)
        )

    start = 0
    while start < len(top) and (is_heading(start) or is_title(start)):
        start += 1
    headings = [top[index] for index in range(start) if is_heading(index)]
    first_line = grid.lines[min(start, len(top) - 1)]
    commented = [_trimmed(row) for line, row in grid.comments if line < first_line][-1:]
    fitting = [row for row in headings if len(row) == width]
    usual = [row for row in fitting or commented if len(row) == width and _usual(row)]
    if usual or fitting:
        return (usual or fitting)[-1], start, width
    if commented and len(commented[0]) == width and not commented[0][0]:  # "#" names a column
        return commented[0], start, width
    if headings and len(last := headings[-1]) > 1 and _usual(last) and start < len(top):
        if len(last) == width - 1 and last[-1].casefold() in LABEL_NAMES:
            return ["", *last], start, width  # R leaves out the heading of its row names
        if (
            len(last) == width - 1
            and last[0].casefold() not in LABEL_NAMES
            and last[-1].casefold() != "y"
        ):
            return [*last, ""], start, width
        if last[0].casefold() in LABEL_NAMES or last[-1].casefold() in LABEL_NAMES:
            return last, start, len(last)
    return None, start, width


def _is_word(cell: str) -> bool:
    return not looks_numeric(cell) and cell.casefold() not in MISSING


def _text(numeric: list[bool], row: list[str]) -> list[int]:
    return [j for j in range(len(row)) if not numeric[j]]


def arrange(grid: Grid) -> Sheet:
    names, start, width = grid.names, 0, len(grid.names or ())
    if grid.rows and names is None:
        names, start, width = _find_header(grid)
    rows, lines = grid.rows[start:], grid.lines[start:]
    if not rows:
        raise InputError("There are no rows of numbers. Give a row per sample: features, label.")
    folded = Counter(name.casefold() for name in names or () if name)
    if repeated := [name for name, count in folded.items() if count > 1]:
        raise InputError(
            f"The header repeats {listed(repeated)}, as tables side by side do. "
            "Give one table, with a row per sample and a column for its label."
        )
    if set(map(len, rows)) != {width}:
        for line, row in zip(lines, rows):
            if len(row) < width or any(map(str.strip, row[width:])):
                raise InputError(
                    f"Line {line} has {len(_trimmed(row))} columns where {width} are expected. "
                    "Correct the line, or start it with # to leave it out."
                )
        rows = [row[:width] for row in rows]
    cells = list(chain.from_iterable(rows))
    skipped = max(0, start + len(grid.comments) - (names is not None)) if not grid.names else 0
    return Sheet(names, [cells[j::width] for j in range(width)], lines, skipped)
