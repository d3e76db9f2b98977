"""The rankings of a build, as they are served. Needs numpy alone."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from gradcrawl.errors import UserError
from ranking.domain.applicant_bands import MIDDLE_BAND
from ranking.domain.query import DEFAULT_RANKER, PAPER_RANKER

FOLDER = "rankers"
NOTABLE = 0.01  # a smaller contribution to a score is not worth a sentence


@dataclass(frozen=True)
class Topic:
    """One part of a score, in an applicant's words."""

    label: str
    strength: str  # said where it raises the score
    weakness: str


@dataclass(frozen=True)
class Ranking:
    """Every school that grants one degree in one field, best first: the school at position i has rank i + 1."""

    unitids: np.ndarray
    score: np.ndarray  # 1 for the first school and 0 for the last
    rank_low: np.ndarray  # the best and the worst rank under resampling
    rank_high: np.ndarray
    evidence: np.ndarray  # 0 to 1: the weight of the programme's own outcomes, against the prediction
    placements: np.ndarray  # graduates with a known employer on this track
    has_earnings: np.ndarray
    contributions: np.ndarray  # school × topic, adding up to the score less a typical school's
    topics: tuple[Topic, ...]  # empty for a ranker that does not explain itself
    has_outcomes: bool
    basis: str  # a sentence on what the order rests on
    proximity: np.ndarray | None = None  # the paper's score, for its ranker alone: 0 for the first school

    def reasons(self, position: int, limit: int = 3) -> list[str]:
        """What most raises one school's score above the field's average."""
        if self.proximity is not None:
            return [f"Proximity {self.proximity[position]:.3f}, where 0 is best"]
        parts = self.contributions[position].tolist()
        order = sorted(range(len(parts)), key=parts.__getitem__, reverse=True)
        return [self.topics[topic].strength for topic in order[:limit] if parts[topic] >= NOTABLE]

    def explanation(self, position: int) -> list[dict[str, Any]]:
        """Every notable part of one school's score, largest first."""
        parts = zip(self.topics, self.contributions[position].tolist(), strict=True)
        return [
            {"topic": topic.label, "points": round(part, 3), "text": topic.strength if part > 0 else topic.weakness}
            for topic, part in sorted(parts, key=lambda pair: -abs(pair[1]))
            if abs(part) >= NOTABLE
        ]


class Rankings:
    def __init__(self, folder: Path, index: dict[str, Any]) -> None:
        self._folder = folder
        self._index = index
        self._topics = tuple(Topic(**topic) for topic in index["topics"])
        self._tables: dict[str, np.ndarray] = {}
        self._rankings: dict[tuple[str, str], Ranking] = {}

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(folder / FOLDER, json.loads((folder / FOLDER / "index.json").read_bytes()))

    @property
    def rankers(self) -> dict[str, str]:
        """Each published ranker's name, with a sentence on what it does."""
        return self._index["rankers"]

    def of(self, field: str, degree: str, track: str, ranker: str = DEFAULT_RANKER, band: int = MIDDLE_BAND) -> Ranking:
        """The ranking is empty where no school grants that degree. Only a personal ranker looks at `band`."""
        if ranker not in self.rankers:
            raise UserError(f"There is no ranker named {ranker!r}. Choose from: {', '.join(self.rankers)}.")
        key = query_key(field, degree, track)
        table = table_name(ranker, band if ranker in self._index["personal"] else None)
        if key not in self._index["queries"]:
            return self._read(ranker, table, {"start": 0, "stop": 0, "has_outcomes": False, "basis": ""})
        if (key, table) not in self._rankings:
            self._rankings[key, table] = self._read(ranker, table, self._index["queries"][key])
        return self._rankings[key, table]

    def _read(self, ranker: str, table: str, query: dict[str, Any]) -> Ranking:
        if table not in self._tables:
            self._tables[table] = np.load(self._folder / table, mmap_mode="r")
        rows = self._tables[table][query["start"] : query["stop"]]
        default = ranker == DEFAULT_RANKER
        return Ranking(
            **{name: np.array(rows[name]) for name in rows.dtype.names or ()},
            topics=self._topics if default else (),
            has_outcomes=query["has_outcomes"],
            proximity=1 - np.array(rows["score"]) if ranker == PAPER_RANKER else None,
            basis=query["basis"] if default else self._other_basis(ranker, query),
        )

    def _other_basis(self, ranker: str, query: dict[str, Any]) -> str:
        return self.rankers[ranker] + ("" if query["has_outcomes"] else " This field has no outcome data to check it.")


def query_key(field: str, degree: str, track: str) -> str:
    return f"{field} {degree} {track}"


def table_name(ranker: str, band: int | None = None) -> str:
    return f"{ranker}.npy" if band is None else f"{ranker}-{band}.npy"
