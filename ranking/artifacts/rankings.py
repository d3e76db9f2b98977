"""The rankings of a build, as they are served."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ranking.artifacts.files import Files
from ranking.domain.columns import Columns, records, where
from ranking.domain.query import DEFAULT_RANKER
from ranking.domain.scales import MIDDLE_BAND

INDEX, LISTS = "rankings/rankers.json", "rankings/lists.parquet"
PART = "part_"  # starts the name of each topic's column


@dataclass(frozen=True)
class Ranking:
    """Every school that grants one degree in one field, best first: the school at position i has rank i + 1."""

    unitids: np.ndarray
    score: np.ndarray  # 1 for the first school and 0 for the last
    rank_low: np.ndarray  # the best and the worst rank under resampling
    rank_high: np.ndarray
    hires: np.ndarray  # graduates with a known employer on this track
    parts: Columns  # by topic, adding up to the score less a typical school's; none if the ranker gives no reasons
    outcomes: dict[str, Any]  # the list's row of `LISTS`: how much evidence the order rests on


class Rankings:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.rankers: dict[str, dict[str, Any]] = files[INDEX]  # each one's `summary`, and whether it is `personal`

    def of(self, field: str, degree: str, track: str, ranker: str = DEFAULT_RANKER, band: int = MIDDLE_BAND) -> Ranking:
        """The ranking is empty where no school grants that degree. Only a personal ranker looks at `band`."""
        query = {"field": field, "degree": degree, "track": track}
        rows = where(self._files[ranking_file(ranker, band if self.rankers[ranker]["personal"] else None)], **query)
        parts = {name.removeprefix(PART): column for name, column in rows.items() if name.startswith(PART)}
        [outcomes] = records(where(self._files[LISTS], **query)) or [{}]
        return Ranking(
            rows["unitid"], rows["score"], rows["rank_low"], rows["rank_high"], rows["hires"], parts, outcomes
        )


def ranking_file(ranker: str, band: int | None = None) -> str:
    return f"rankings/{ranker}{'' if band is None else f'-{band}'}.parquet"
