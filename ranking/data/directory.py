"""The directory as it stands today: schools close, merge and are renumbered."""

import pandas as pd

WHOLE_YEAR = 0.8  # of the rows of the largest earlier year


def partial_years(rows: pd.DataFrame) -> list[int]:
    """The newest years, if they have too few rows to be whole. Believed, they would close every school they lack."""
    sizes = rows["year"].value_counts().sort_index()
    whole = sizes.index[sizes >= WHOLE_YEAR * sizes.cummax()]
    return [int(year) for year in sizes.index[sizes.index > whole.max()]]


def newest_directory(institutions: pd.DataFrame) -> pd.DataFrame:
    """Each institution's newest row, by UNITID. `successor` is the end of its chain of mergers, if that is listed."""
    rows = institutions.sort_values("year", kind="stable").drop_duplicates("unitid", keep="last")
    rows = rows.astype({"unitid": int}).set_index("unitid").sort_index()
    merged = rows["successor"][rows["successor"].isin(rows.index)].astype(int).to_dict()
    successors = pd.Series({unitid: _last(unitid, merged) for unitid in merged}, dtype=float)
    return rows.assign(successor=successors[successors != successors.index])


def _last(unitid: int, merged: dict[int, int]) -> int:
    passed = set()
    while unitid in merged and unitid not in passed:
        passed.add(unitid)
        unitid = merged[unitid]
    return unitid


def open_schools(directory: pd.DataFrame) -> pd.Index:
    """A school that has closed is marked inactive for a year, and then left out of the directory."""
    dropped = directory["year"] < directory["year"].max()
    return directory.index[(directory["active"] != 0) & directory["successor"].isna() & ~dropped]


def renumbered(table: pd.DataFrame, directory: pd.DataFrame, unless_it_has: list[str] | None = None) -> pd.DataFrame:
    """The table under today's UNITIDs. A successor's own row for the columns `unless_it_has` wins."""
    successors = table["unitid"].map(directory["successor"])
    moved = table.assign(unitid=successors.fillna(table["unitid"]))
    if unless_it_has:
        own_first = moved.loc[successors.notna().sort_values(kind="stable").index]
        moved = moved[successors.isna() | ~own_first.duplicated(["unitid", *unless_it_has]).sort_index()]
    return moved.reset_index(drop=True)
