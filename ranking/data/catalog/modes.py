"""Whether a programme can be taken on campus or online.

The online-only flag catches few of the schools that teach mostly online, so the share of online students decides,
unless the table of distance programmes covers the programme.
"""

import numpy as np
import pandas as pd

from ranking.data.statistics import Statistics
from ranking.domain.facts import MOSTLY_ONLINE
from ranking.domain.programmes import PROGRAMME

# A school can run a huge online degree beside a large campus.
LARGE_CAMPUS_STUDENTS = 3000
LARGE_CAMPUS_MOST_ONLINE = 0.8
YES, NO = 1, 0
DISTANCE_COLUMNS = {"phd": "PDOCRS", "doctorate": "PDOCPP"}  # every other degree is a master's


def study_modes(
    programmes: pd.DataFrame, specialities: pd.DataFrame, schools: pd.DataFrame, statistics: Statistics
) -> pd.DataFrame:
    """`campus` and `online`: 1, 0, or NaN where the sources do not say."""
    unitids = programmes.index.get_level_values("unitid")
    share = schools["online_share"].reindex(unitids).to_numpy()
    on_campus = schools["graduate_students"].reindex(unitids).to_numpy() * (1 - share)
    online_only = statistics.values("DISTNCED").reindex(unitids).to_numpy() == YES
    no_distance_degrees = statistics.values("DSTNGP").reindex(unitids).to_numpy() == NO
    listed = _distance_programmes(specialities, statistics).reindex(programmes.index).to_numpy()

    mostly_online = share >= MOSTLY_ONLINE
    large_campus = (on_campus >= LARGE_CAMPUS_STUDENTS) & (share < LARGE_CAMPUS_MOST_ONLINE)
    campus = [(online_only, NO), ((listed == 0) | large_campus | (share < MOSTLY_ONLINE), YES), (mostly_online, NO)]
    online = [
        (online_only | (listed > 0), YES),
        (listed == 0, NO),
        (mostly_online, YES),
        (no_distance_degrees | (share == 0), NO),
    ]
    return pd.DataFrame({"campus": _first_true(campus), "online": _first_true(online)}, index=programmes.index)


def _first_true(rules: list[tuple[np.ndarray, int]]) -> np.ndarray:
    return np.select([holds for holds, _ in rules], [answer for _, answer in rules], np.nan)


def _distance_programmes(specialities: pd.DataFrame, statistics: Statistics) -> pd.Series:
    """How many of a programme's specialities can be finished online."""
    rows = specialities.assign(column=specialities["degree"].map(DISTANCE_COLUMNS).fillna("PMASTR"))
    listed = pd.concat(
        statistics.by_field(column + suffix).assign(column=column)
        for column in ("PMASTR", *DISTANCE_COLUMNS.values())
        for suffix in ("DE", "DES")
    )
    listed = listed[["unitid", "field", "column", "value"]].rename(columns={"field": "cip"})
    return rows.merge(listed, on=["unitid", "cip", "column"]).groupby(PROGRAMME)["value"].sum()
