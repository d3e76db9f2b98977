"""Turns a table's columns of text into a column for each fact, and counts the cells that give none."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from itertools import filterfalse
from typing import Any

from gradcrawl.items import Batch
from gradcrawl.records.facts import FACTS
from gradcrawl.records.shares import admit_rate, shares
from gradcrawl.records.values import number
from spiders.schools.programme_table import cells

Facts = dict[str, Any]

LEAST_RATE = 0.005  # no programme admits fewer, so 0.085 among percentages is a share
# Each column of prices, with what its header says of them.
PRICES = {
    "tuition_in_state": "a year, in state",
    "tuition_out_of_state": "a year, out of state",
    "credit_price": "a credit",
    "total_tuition": "in total",
    "tuition": "a year",
    "two_tuitions": "a year, in state and out of state",
    "in_state_with_fees": "a year, in state",
    "out_of_state_with_fees": "a year, out of state",
    "tuition_with_fees": "a year",
    "semester_tuition": "a semester",
    "cost": "",
}
SHARES = [*(name for name, fact in FACTS.items() if fact.unit == "share"), "no_grant"]
_WITH_FEES = re.compile(r"(incl\w*\.?|with|tuition (and|&)) fees", re.IGNORECASE)


def _one(name: str, cell: Any) -> Facts:
    read = cells.READERS.get(name) or cells.BY_UNIT[FACTS[name].unit]
    return {name: read(cell)}


def _test(name: str, cell: str) -> Facts:
    """A column headed by a test holds the class's score, or whether the test is needed."""
    if number(score := cells.figure(cell)) is None:
        return {"test_policy": cell}
    return {name: score} if name in FACTS else {}


def _price(header: str, value: tuple[str, ...]) -> Facts:
    found = _valid(cells.prices(value[0], " ".join(value[1:]), PRICES[header]))
    with_fees = header.endswith("with_fees") or _WITH_FEES.search(value[0])
    return found | {"fees_included": True} if found and with_fees else found


_SEVERAL: dict[str, Callable[[Any], Facts]] = {
    "deadline": lambda cell: {"deadline": cell, "rolling": "rolling" in cell.lower() or None},
    "fees": lambda cell: dict.fromkeys(["fees_in_state", "fees_out_of_state"], cells.yearly(cell)),
    "format": lambda cell: {"online": cells.online(cell), "part_time": cells.part_time(cell)},
    "monthly_stipend": lambda cell: {"stipend": cells.yearly(f"{cell} a month")},
    "no_grant": lambda share: {"grant_share": round(1 - share, 10)},
    "test_optional": lambda cell: {"test_policy": {True: "optional", False: "required"}.get(cells.yes(cell), cell)},
    **{name: partial(_test, name) for name in ("gmat", "lsat", "mcat", "gre")},
    **{name: partial(_price, name) for name in PRICES},
}
# The facts in a cell of each column. Where two columns give one fact, the earlier stands.
_READERS = {name: partial(_one, name) for name in FACTS if name not in _SEVERAL} | _SEVERAL


def read_facts(batch: Batch) -> None:
    found: dict[str, list[Any]] = {}
    for header in filter(batch.columns.__contains__, _READERS):
        values = _values(batch, header)
        facts = {value: _valid(_READERS[header](value)) for value in set(values) - {None, ""}}
        unread = Counter(
            cell for cell, value in zip(batch.columns[header], values, strict=True) if not facts.get(value)
        )
        for cell in filterfalse(cells.is_unknown, unread):
            batch.dropped[_reason(header, cell)] += unread[cell]
        for name in set().union(*facts.values()):
            column = list(map({value: each.get(name) for value, each in facts.items()}.get, values))
            earlier = found.get(name, column)
            found[name] = [new if old is None else old for old, new in zip(earlier, column, strict=True)]
    batch.columns = {name: column for name, column in batch.columns.items() if name not in _READERS} | found
    if found.keys() >= {"applications", "offers"}:
        _add_rates(batch)


def _reason(header: str, cell: str) -> str:
    amount = 0 if "%" in cell else number(cell) or 0
    if header in PRICES and amount > 0 and (header == "cost" or amount < cells.LEAST_YEARLY_PRICE):
        return f"{header} that does not say if it is for a credit, a year or the degree"
    return f"unreadable {header}"


def _add_rates(batch: Batch) -> None:
    applications, offers = batch.columns["applications"], batch.columns["offers"]
    for at, (applied, admitted) in enumerate(zip(applications, offers, strict=True)):
        if applied is not None and (admitted or 0) > applied:
            applications[at] = offers[at] = None
            batch.dropped["more offers than applications"] += 1
    batch.columns["official_rate"] = list(map(admit_rate, batch.column("official_rate"), applications, offers))


def _values(batch: Batch, header: str) -> Sequence[Hashable]:
    """A column's cells, with what the rest of the column or of the row says of each."""
    column = batch.columns[header]
    if header in SHARES:
        return _shares(list(map(cache(cells.plain), column)), LEAST_RATE if header == "official_rate" else 0)
    if header not in PRICES:
        return column
    if header == "tuition_out_of_state" and (residents := batch.columns.get("tuition_in_state")):
        same = [number(cell) == 0 or cell.lower().startswith("same") for cell in column]
        column = [own if alike else cell for cell, own, alike in zip(column, residents, same, strict=True)]
    bases = (batch.columns[name] for name in ("price_basis", "residency") if name in batch.columns)
    return list(zip(column, *bases, strict=True))


def _shares(column: list[str], least: float) -> list[float | None]:
    """A bare number goes against its column where it could not be otherwise."""

    def possible(share: float | None, cell: str) -> float | None:
        if not share or "%" in cell or least <= share <= 1:
            return share
        written = number(cell, small=True) or 0
        return round(written / 100, 10) if share > 1 else written

    return list(map(possible, shares(column), column))


def _valid(facts: Facts) -> Facts:
    cleaned = {name: FACTS[name].clean(value) for name, value in facts.items() if value is not None}
    return {name: value for name, value in cleaned.items() if value is not None}
