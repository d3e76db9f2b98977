"""Settles what one cell cannot: whether 01/02/2024 is in January, and whether 120.000 is a whole number."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from gradcrawl.errors import TableError
from gradcrawl.records.facts import MONTH
from gradcrawl.tables.finding import Table
from gradcrawl.tables.sheet import cell_text

_NUMERIC_DATE = re.compile(r"\s*(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
# As in `12/15` and `Round 2: 6/1/27`, but not `Dec 1-15`.
_YEARLY_DATE = re.compile(
    rf"(?is)(?!.*\b{MONTH})(?:.*?[^\d/.-])??(\d\d?)([/.-])(\d\d?)(?:\2(\d{{4}}|\d\d))?(?![/.-]?\d)"
)
_POINT_GROUP = re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?![\d.,]|\s?[kKeE]\b)")
_DECIMAL_POINT = re.compile(r"\d\.(\d\d?|\d{4,})(?!\d)|(\d{4}|,\d{3})\.\d")


@dataclass
class DateOrders:
    """Each date column's order: as told, else as its own dates show, else as its neighbours show, else `usual`."""

    table: Table
    names: Collection[str]
    told: str | None
    usual: str | None
    yearly: bool = False  # whether the dates come round each year, and so may lack one
    _shown: dict[str, str] = field(default_factory=dict)
    _scanned: bool = False

    @property
    def _date(self) -> re.Pattern[str]:
        return _YEARLY_DATE if self.yearly else _NUMERIC_DATE

    def in_iso(self, name: str, cells: list[str], lines: list[int]) -> list[str]:
        dates = {cell: found for cell in dict.fromkeys(cells) if (found := self._date.match(cell))}
        self._learn(name, dates)
        iso = {}
        for cell, found in dates.items():
            month, separator, day, year = found.groups("00")
            if int(month) != int(day):
                order = self._order(name) or ("day-first" if separator == "." else self.usual)
                if order is None:
                    raise TableError(
                        f"{self.table.where(lines[cells.index(cell)])}: {_written(found)} can be day-first or "
                        "month-first. Write dates as 2024-01-31, or add `-a dates=day-first` or `-a dates=month-first`."
                    )
                if order == "day-first":
                    month, day = day, month
            iso[cell] = f"{year if len(year) == 4 else 2000 + int(year)}-{month:0>2}-{day:0>2}"
        return [iso.get(cell, cell) for cell in cells] if iso else cells

    def _order(self, name: str) -> str | None:
        if not (self.told or name in self._shown or self._scanned):
            self._scan(name)
        neighbours = set(self._shown.values())
        return self.told or self._shown.get(name) or (neighbours.pop() if len(neighbours) == 1 else None)

    def _scan(self, name: str) -> None:
        """Looks ahead, since a file sorted by date can start with days on which both orders are possible."""
        positions = {each: position for each, position in self.table.positions.items() if each in self.names}
        for _, cells in self.table.rows():
            for each, position in positions.items():
                self._learn(each, map(cell_text, cells[position : position + 1]))
            if name in self._shown:
                return
        self._scanned = True

    def _learn(self, name: str, cells: Iterable[str]) -> None:
        for found in filter(None, map(self._date.match, cells)):
            first, second = int(found[1]), int(found[3])
            if not self.told and min(first, second) <= 12 < max(first, second) <= 31:
                order = "day-first" if first > 12 else "month-first"
                if self._shown.setdefault(name, order) != order:
                    raise TableError(
                        f"{self.table.label}: {name} mixes day-first and month-first dates, such as "
                        f"{_written(found)}. Write dates as 2024-01-31."
                    )


def _written(date: re.Match[str]) -> str:
    """The date without the words before it, which may be about a person."""
    return date.string[date.start(1) : date.end()]


def without_point_groups(cells: list[str]) -> list[str]:
    """Money and counts never have three decimals, unless the column's other values show decimal points."""
    distinct = "\n".join(set(cells))
    if not _POINT_GROUP.search(distinct) or _DECIMAL_POINT.search(distinct):
        return cells
    return [_POINT_GROUP.sub(r"\1\2", cell) for cell in cells]
