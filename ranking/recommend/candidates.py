"""Every school that grants one degree in one field, with all that does not depend on the applicant."""

from functools import cached_property
from typing import Any

import numpy as np

from ranking.artifacts.catalog import rows_of
from ranking.artifacts.loaded import LoadedBuild
from ranking.domain.answers import Aim
from ranking.domain.applicant import Applicant
from ranking.domain.columns import Columns, record, take
from ranking.domain.query import ModelName
from ranking.domain.regions import REGION_OF
from ranking.models.admit.chances import Estimates
from ranking.recommend.cautions import often_funded, pays_a_premium, programme_cautions, salaries_against_peers

DEGREE_TITLES = {
    "masters": "master's",
    "phd": "PhD",
    "mba": "MBA",
    "mfa": "MFA",
    "doctorate": "professional doctorate",
    "other": "other degree",
}
STATE_NUMBERS = {state: number for number, state in enumerate(REGION_OF)}


class Candidates:
    """Its arrays are in the ranker's order, so a school's position is its place less one."""

    def __init__(self, loaded: LoadedBuild, field: str, degree: str, track: str, ranker: str, band: int) -> None:
        self.loaded = loaded
        self.ranking = loaded.rankings.of(field, degree, track, ranker, band)
        self.unitids = self.ranking.unitids
        self.positions = {unitid: position for position, unitid in enumerate(self.unitids.tolist())}

        catalog = loaded.catalog
        rows = rows_of(catalog.programmes, field, degree)
        rows = rows[np.searchsorted(catalog.programmes["unitid"][rows], self.unitids)]
        schools = take(catalog.schools, np.searchsorted(catalog.schools["unitid"], self.unitids))
        self.columns = schools | take(catalog.programmes, rows)  # a programme's own prices replace the school's

        # Pay after four years runs a third above pay after one, so a list keeps to whichever more schools have.
        known = {years: np.isfinite(self.columns[f"salary_{years}yr"]).sum() for years in (1, 4)}
        horizon = max(known, key=known.__getitem__)
        self.columns["salary"] = self.columns[f"salary_{horizon}yr"]
        self.bachelors_pay = catalog.bachelors_pay[str(horizon)].get(field)
        self.funding = loaded.reports.funding(field, degree, self.unitids)
        title = loaded.fields.title(field)
        self.aim = Aim(field, title, degree, DEGREE_TITLES[degree], track, ranker, horizon if known[horizon] else None)

        self._states = np.array([STATE_NUMBERS.get(state, -1) for state in self.columns["state"]], dtype=int)
        self._typical: dict[ModelName, Estimates] = {}
        self._records: dict[int, dict[str, Any]] = {}
        self.columns["salary_against_peers"] = salaries_against_peers(self.columns["salary"])
        self.columns["often_funded"] = often_funded(self.funding.funded, self.funding.unfunded, self.funding.unstated)
        self.columns["premium_mba"] = self._premium_mbas()

    def __len__(self) -> int:
        return len(self.unitids)

    def located_in(self, states: tuple[str, ...]) -> np.ndarray:
        wanted = np.zeros(len(STATE_NUMBERS) + 1, dtype=bool)  # the last is for every other place
        wanted[[STATE_NUMBERS[state] for state in states]] = True
        return wanted[self._states]

    def _premium_mbas(self) -> np.ndarray:
        """Those that are ranked or that pay well, and so are priced far above their university's other degrees."""
        if self.aim.degree != "mba":
            return np.zeros(len(self), dtype=bool)
        return pays_a_premium(self.columns["salary"]) | np.isfinite(self.typical("default").official_rate)

    def typical(self, model: ModelName) -> Estimates:
        """The chances of an applicant of whom nothing is known."""
        if model not in self._typical:
            field, degree = self.aim.field, self.aim.degree
            self._typical[model] = self.loaded.chances.at(
                Applicant.parse({"field": field}), field, degree, self.unitids, model
            )
        return self._typical[model]

    @cached_property
    def has_official_rates(self) -> bool:
        return bool(np.isfinite(self.typical("default").official_rate).any())

    @cached_property
    def state_unknown(self) -> np.ndarray:
        return self._states < 0

    def record(self, position: int) -> dict[str, Any]:
        if position not in self._records:
            facts = record(self.columns, position)
            words = {
                "reasons": self.ranking.reasons(position),
                "cautions": list(programme_cautions(facts, self.aim.degree)),
            }
            self._records[position] = facts | words
        return self._records[position]

    @cached_property
    def specialities(self) -> Columns:
        table = self.loaded.catalog.specialities
        return take(table, rows_of(table, self.aim.field, self.aim.degree))

    @cached_property
    def speciality_titles(self) -> dict[str, str]:
        """By code, the most studied first."""
        codes, which = np.unique(self.specialities["cip"], return_inverse=True)
        order = np.argsort(-np.bincount(which, self.specialities["degrees"]), kind="stable")
        return {code: self.loaded.catalog.titles.get(code, code) for code in map(str, codes[order])}

    @cached_property
    def merits(self) -> dict[str, np.ndarray]:
        """The criteria that are the same for every applicant, from 0 to 1."""
        hires = self.loaded.rankings.of(self.aim.field, self.aim.degree, "professional")
        placed = np.zeros(len(self))
        placed[[self.positions[unitid] for unitid in hires.unitids.tolist()]] = hires.placements
        degrees = self.columns["degrees"]
        stated = self.funding.funded.sum() + self.funding.unfunded.sum()
        return {
            "outcomes": self.ranking.score,
            # Hires alone favour large programmes, and hires for each graduate favour tiny ones.
            "employment": (percentiles(placed) + percentiles(placed / (degrees + np.median(degrees)))) / 2,
            "research": (percentiles(self.columns["research_spending"]) + percentiles(self._phds_granted())) / 2,
            "funding": percentiles(self.funding.share) if stated else np.zeros(len(self)),
        }

    def _phds_granted(self) -> np.ndarray:
        programmes = self.loaded.catalog.programmes
        rows = rows_of(programmes, self.aim.field, "phd")
        granted = dict(zip(programmes["unitid"][rows].tolist(), programmes["degrees"][rows].tolist(), strict=True))
        return np.array([granted.get(unitid, 0) for unitid in self.positions], dtype=float)


def percentiles(values: np.ndarray) -> np.ndarray:
    """The share of the other known values that are lower. An unknown value earns nothing."""
    known = np.isfinite(values)
    ordered = np.sort(values[known])
    return np.where(known, np.searchsorted(ordered, values) / max(len(ordered) - 1, 1), 0)
