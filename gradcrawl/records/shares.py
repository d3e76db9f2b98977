"""Shares as tables give them: `8.5%`, 8.5 or 0.085, or as two counts."""

from collections.abc import Sequence

from gradcrawl.records.values import number


def shares(cells: Sequence[str | None], *, in_percent: bool = False) -> list[float | None]:
    """In a column of percentages 0.8 is under one in a hundred, so the column decides and not the cell."""
    numbers = [(number(cell, small=True), "%" in (cell or "")) for cell in cells]
    bare = [value for value, marked in numbers if value is not None and not marked]
    in_percent = in_percent or sum(value > 1 for value in bare) > len(bare) / 4
    return [value and round(value / 100, 10) if in_percent or marked else value for value, marked in numbers]


def admit_rate(stated: float | None, applied: object, admitted: object) -> float | None:
    """The stated rate, unless the counts give another."""
    applicants, admits = number(applied), number(admitted)
    if not applicants or admits is None or not 0 <= admits <= applicants:
        return stated
    return stated if stated is not None and abs(stated - admits / applicants) < 0.01 else admits / applicants
