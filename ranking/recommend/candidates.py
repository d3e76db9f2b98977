"""Every school that grants one degree in one field, with all that does not depend on the applicant."""

from functools import cached_property
from typing import Any

import numpy as np

from ranking.artifacts.loaded import LoadedBuild
from ranking.domain.answers import Aim
from ranking.domain.applicant import Applicant
from ranking.domain.columns import Columns, record, take, where, whole
from ranking.domain.query import ModelName
from ranking.domain.regions import REGION_OF
from ranking.models.admit.chances import Estimates
from ranking.recommend.cautions import often_funded, pays_a_premium, programme_cautions, salaries_against_peers
from ranking.recommend.reasons import caption, reasons
from ranking.wording import DEGREE_TITLES

OFFER_COUNTS = ("funded", "unfunded", "unstated")
FUNDING_PRIOR_REPORTS = 4
STATE_NUMBERS = {state: number for number, state in enumerate(REGION_OF)}


class Candidates:
    """Its arrays are in the ranker's order, so a school's position is its rank less one."""

    def __init__(self, loaded: LoadedBuild, field: str, degree: str, track: str, ranker: str, band: int) -> None:
        self.loaded = loaded
        self.ranking = loaded.rankings.of(field, degree, track, ranker, band)
        self.unitids = self.ranking.unitids
        self.positions = {unitid: position for position, unitid in enumerate(self.unitids.tolist())}

        programmes = where(loaded.programmes, field=field, degree=degree)
        schools, programmes = (
            take(table, np.searchsorted(table["unitid"], self.unitids)) for table in (loaded.schools, programmes)
        )
        self.columns = schools | programmes  # a programme's own prices replace the school's

        # Pay after four years runs a third above pay after one, so a list keeps to whichever more schools have.
        known = {years: np.isfinite(self.columns[f"salary_{years}yr"]).sum() for years in (1, 4)}
        horizon = max(known, key=known.__getitem__)
        self.columns["salary"] = self.columns[f"salary_{horizon}yr"]
        [college] = loaded.rows("bachelors_pay", field=field) or [{}]
        self.bachelors_pay = whole(college.get(f"salary_{horizon}yr"))
        offers = where(loaded.files["funding.parquet"], field=field, degree=degree)
        self.columns |= {name: self._of_each(offers, name) for name in OFFER_COUNTS}
        self._usual_funding = (offers["funded"].sum() + 1) / (offers["funded"].sum() + offers["unfunded"].sum() + 2)
        title = loaded.field_matcher.title(field)
        self.aim = Aim(field, title, degree, DEGREE_TITLES[degree], track, ranker, horizon if known[horizon] else None)

        self._states = np.array([STATE_NUMBERS.get(state, -1) for state in self.columns["state"]], dtype=int)
        self._typical: dict[ModelName, Estimates] = {}
        self._records: dict[int, dict[str, Any]] = {}
        self.columns["salary_against_peers"] = salaries_against_peers(self.columns["salary"])
        self.columns["often_funded"] = often_funded(*(self.columns[name] for name in OFFER_COUNTS))
        # An MBA that is ranked or that pays well is priced far above its university's other degrees.
        rated = np.isfinite(self.columns["official_rate"])
        self.columns["premium_mba"] = (
            (degree == "mba") & (pays_a_premium(self.columns["salary"]) | rated) & ~self.columns["own_tuition"]
        )
        self.has_official_rates, self.state_unknown = bool(rated.any()), self._states < 0
        self.caption = caption(self.ranking, self.aim, loaded.rankings.rankers[ranker]["summary"])

    def __len__(self) -> int:
        return len(self.unitids)

    def located_in(self, states: tuple[str, ...]) -> np.ndarray:
        wanted = np.zeros(len(STATE_NUMBERS) + 1, dtype=bool)  # the last is for every other place
        wanted[[STATE_NUMBERS[state] for state in states]] = True
        return wanted[self._states]

    def typical(self, model: ModelName) -> Estimates:
        """The chances of an applicant of whom nothing is known."""
        if model not in self._typical:
            field, degree = self.aim.field, self.aim.degree
            self._typical[model] = self.loaded.chances.at(
                Applicant.parse({"field": field}), field, degree, self.unitids, model
            )
        return self._typical[model]

    def record(self, position: int) -> dict[str, Any]:
        if position not in self._records:
            row = record(self.columns, position)
            cautions = list(programme_cautions(row, self.aim.degree))
            self._records[position] = row | {
                "reasons": reasons(self.ranking, position, self.aim.ranker),
                "cautions": cautions,
            }
        return self._records[position]

    @cached_property
    def specialities(self) -> Columns:
        return where(self.loaded.files["specialities.parquet"], field=self.aim.field, degree=self.aim.degree)

    @cached_property
    def speciality_titles(self) -> dict[str, str]:
        """By code, the most studied first."""
        codes, first, which = np.unique(self.specialities["cip"], return_index=True, return_inverse=True)
        order = np.argsort(-np.bincount(which, self.specialities["degrees"]), kind="stable")
        return dict(zip(codes[order], self.specialities["title"][first[order]], strict=True))

    @cached_property
    def criteria(self) -> dict[str, np.ndarray]:
        """The criteria that are the same for every applicant, from 0 to 1."""
        professional = self.loaded.rankings.of(self.aim.field, self.aim.degree, "professional")
        hires = self._of_each({"unitid": professional.unitids, "hires": professional.hires}, "hires")
        phds = self._of_each(where(self.loaded.programmes, field=self.aim.field, degree="phd"), "degrees")
        degrees, funded = self.columns["degrees"], self.columns["funded"]
        stated = funded + self.columns["unfunded"]
        funding = (funded + FUNDING_PRIOR_REPORTS * self._usual_funding) / (stated + FUNDING_PRIOR_REPORTS)
        return {
            "outcomes": self.ranking.score,
            # Hires alone favour large programmes, and hires for each graduate favour tiny ones.
            "employment": (percentiles(hires) + percentiles(hires / (degrees + np.median(degrees)))) / 2,
            "research": (percentiles(self.columns["research_spending"]) + percentiles(phds)) / 2,
            "funding": percentiles(funding),
        }

    def _of_each(self, table: Columns, name: str) -> np.ndarray:
        """A column of counts, in the ranker's order, with 0 for a school that the table lacks."""
        counts = dict(zip(table["unitid"].tolist(), table[name].tolist(), strict=True))
        return np.array([counts.get(unitid, 0) for unitid in self.positions], dtype=int)


def percentiles(values: np.ndarray) -> np.ndarray:
    """The share of the other known values that are lower. An unknown value earns nothing."""
    known = np.isfinite(values)
    ordered = np.sort(values[known])
    return np.where(known, np.searchsorted(ordered, values) / max(len(ordered) - 1, 1), 0)
