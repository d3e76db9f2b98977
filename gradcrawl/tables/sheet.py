"""A grid of cells in which a table may lie, and the limits on its shape."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any

from gradcrawl.errors import TableError

MOST_COLUMNS = 16_384  # Excel's own limit
LONGEST_ROW = 1 << 20  # characters
HEADER_WITHIN = 50  # rows
KEY = "key"  # the header of the keys under which JSON holds its rows

Row = tuple[int, list[Any]]  # its line number and its cells


class NoTable(TableError):
    """No row of the file is the header of the wanted table."""

    def __init__(self, message: str, missing: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.missing = list(missing)


@dataclass(frozen=True)
class Sheet:
    """A sheet of a workbook, a text file as split by one separator, or the objects in JSON."""

    name: str | None  # of a workbook's sheet; None where the rows are lines of text
    top: list[Row]
    rows: Callable[[list[str]], Iterator[Row]]  # every row from the first, given the header that was found
    keyed: bool = False  # whether `KEY` names each row


def cell_text(cell: Any) -> str:
    """A workbook's cell as it would be saved in a CSV file."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time.min:
        return cell.date().isoformat()
    return "" if cell is None else str(cell)
