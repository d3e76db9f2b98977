"""The newest value of each published measure for each school."""

import json

import pandas as pd

ORIGIN = ["unitid", "field", "year", "source", "survey"]


class Statistics:
    """Looks up `Dataset.school_statistics` by the publishers' own column names.

    Several names stand for one quantity that is filed on different forms, as in `values("F1H02", "F2H02")`:
    the newest year wins, and within a year the first name.
    """

    def __init__(self, school_statistics: pd.DataFrame) -> None:
        rows = school_statistics.dropna(subset="unitid").astype({"unitid": int})
        self._origins = rows[ORIGIN].reset_index(drop=True)
        self._measures: dict[str, dict[int, float]] = {}
        for row, measures in enumerate(json.loads(f"[{','.join(rows['measures'])}]")):
            for name, value in measures.items():
                self._measures.setdefault(name, {})[row] = value

    @property
    def names(self) -> list[str]:
        return sorted(self._measures)

    def newest(self, *names: str, field: str | None = None) -> pd.DataFrame:
        """`value`, `year`, `source` and `survey`, by unitid, for the whole school or else for one `field` or group."""
        rows = self.by_field(*names)
        chosen = rows["field"].isna() if field is None else rows["field"] == field
        return rows[chosen].drop(columns="field").set_index("unitid").sort_index()

    def values(self, *names: str, field: str | None = None) -> pd.Series:
        """The newest value by unitid. A school without one is left out."""
        return self.newest(*names, field=field)["value"]

    def by_field(self, *names: str) -> pd.DataFrame:
        """As `newest`, with a row for each `unitid` and `field`."""
        found = pd.concat([pd.Series(self._measures.get(name, {}), dtype=float) for name in names]).dropna()
        rows = self._origins.take(found.index.astype(int)).assign(value=found.to_numpy())
        return rows.sort_values("year", ascending=False, kind="stable").drop_duplicates(["unitid", "field"])
