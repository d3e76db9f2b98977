"""Packs a survey's numeric columns into the one JSON object that `school_statistics` keeps for each row."""

import json
from collections.abc import Collection, Iterable

from gradcrawl.items import Batch
from gradcrawl.records.values import number


def pack_measures(
    batch: Batch, survey: str, year: int | None, names: Iterable[str], missing: Collection[float] = ()
) -> None:
    """`missing` holds the publisher's codes for "no value". A row with no number gets no object, and is dropped."""
    members: list[list[str | None]] = [[None] * batch.size]
    for name in filter(batch.columns.__contains__, names):
        cells, label = batch.columns[name], json.dumps(name)
        written = {
            cell: f"{label}:{value:.15g}"
            for cell in set(cells)
            if (value := number(cell)) is not None and value not in missing
        }
        members.append(list(map(written.get, cells)))
    rows = (",".join(filter(None, row)) for row in zip(*members, strict=True))
    batch.columns["measures"] = [f"{{{row}}}" if row else None for row in rows]
    batch.fill("survey", survey)
    batch.fill("year", year)
