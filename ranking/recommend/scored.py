"""The candidates as one applicant sees them: their chances, their prices and their order."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ranking.domain.answers import Cost, Funding, Label, School
from ranking.domain.query import Profile
from ranking.recommend.candidates import Candidates, percentiles
from ranking.recommend.costs import is_funded, prices_for
from ranking.wording import ranked_by

TARGET_FROM, SAFE_FROM = 0.3, 0.7
LEAST_REPORTS = 5  # for a label: an official rate alone says nothing of who gets in
STANDS_OUT = 0.75  # on a criterion's scale of 0 to 1
WEIGHT_REASONS = {
    "employment": "Many of its graduates have known jobs",
    "cost": "Among the cheaper degrees in this field",
    "chance": "A good chance for you",
    "research": "Strong in research",
    "funding": "Its offers mention funding more often than most",
}


class ScoredCandidates:
    def __init__(self, candidates: Candidates, profile: Profile) -> None:
        self.candidates, self.profile = candidates, profile
        aim = candidates.aim
        self.estimates = candidates.loaded.chances.at(profile, aim.field, aim.degree, candidates.unitids, profile.model)
        self.prices = prices_for(candidates, profile)
        self.funded = is_funded(candidates, profile)

    @cached_property
    def merits(self) -> dict[str, np.ndarray]:
        """Each criterion that the applicant gives weight to, from 0 to 1."""
        return {name: self._merit(name) for name, weight in self.profile.weights.items() if weight}

    def _merit(self, name: str) -> np.ndarray:
        if name == "cost":
            return percentiles(-(self.prices.living if self.funded else self.prices.total))
        return np.nan_to_num(self.estimates.chance) if name == "chance" else self.candidates.merits[name]

    @cached_property
    def match(self) -> np.ndarray:
        if not self.profile.weight:
            return self.candidates.ranking.score
        weights = self.profile.weights
        return np.sum([weights[name] * merit for name, merit in self.merits.items()], axis=0) / sum(weights.values())

    def ordered(self, positions: np.ndarray) -> np.ndarray:
        """Best first, given positions in the ranker's order."""
        return positions[np.argsort(-self.match[positions], kind="stable")] if self.profile.weight else positions

    def label(self, position: int) -> Label | None:
        return self._label(position, share(self.estimates.chance.item(position)))

    def _label(self, position: int, chance: float | None) -> Label | None:
        thin = self.estimates.thin.item(position) or self.estimates.reports.item(position) < LEAST_REPORTS
        if chance is None or thin or self.candidates.columns["closed"].item(position):
            return None
        return "reach" if chance < TARGET_FROM else "target" if chance < SAFE_FROM else "safe"

    def school(self, position: int, rank: int, cautions: Sequence[str] = ()) -> School:
        candidates, estimates, ranking, funding = (
            self.candidates,
            self.estimates,
            self.candidates.ranking,
            self.candidates.funding,
        )
        facts, chance = candidates.record(position), share(estimates.chance.item(position))
        return School(
            rank=rank,
            unitid=facts["unitid"],
            name=facts["name"],
            city=facts["city"],
            state=facts["state"],
            control=facts["control"],
            score=rounded(ranking.score.item(position)),
            match=rounded(self.match.item(position)),
            place=position + 1,
            place_low=int(ranking.rank_low.item(position)),
            place_high=int(ranking.rank_high.item(position)),
            chance=chance,
            chance_low=share(estimates.low.item(position)),
            chance_high=share(estimates.high.item(position)),
            reported_chance=share(estimates.reported_chance.item(position)),
            official_rate=share(estimates.official_rate.item(position)),
            reports=int(estimates.reports.item(position)),
            recent_reports=int(estimates.recent_reports.item(position)),
            label=self._label(position, chance),
            tuition=whole(self.prices.yearly_tuition.item(position)),
            cost=self._cost(position, facts),
            application_fee=whole(facts["application_fee"]),
            salary=whole(facts["salary"]),
            debt=whole(facts["debt"]),
            funding=Funding(
                int(funding.funded.item(position)),
                int(funding.unfunded.item(position)),
                int(funding.unstated.item(position)),
            ),
            degrees=int(facts["degrees"]),
            online_share=facts["online_share"],
            closed=facts["closed"],
            reasons=self._reasons(position, facts),
            cautions=[*cautions, *facts["cautions"]],
        )

    def _cost(self, position: int, facts: dict[str, Any]) -> Cost:
        prices = self.prices
        rate = "in-state" if prices.in_state.item(position) else "out-of-state"
        return Cost(
            total=whole(prices.total.item(position)),
            tuition=whole(prices.tuition.item(position)),
            fees=whole(prices.fees.item(position)),
            living=whole(prices.living.item(position)),
            years=prices.years,
            credits=prices.credits if prices.by_credit.item(position) else None,
            usually_funded=self.funded,
            rate="everyone" if facts["tuition_in_state"] == facts["tuition_out_of_state"] else rate,
        )

    @cached_property
    def _wished_for(self) -> list[tuple[str, np.ndarray]]:
        merits = self.merits if self.profile.weight else {}
        return [(text, merits[name]) for name, text in WEIGHT_REASONS.items() if name in merits]

    def _reasons(self, position: int, facts: dict[str, Any]) -> list[str]:
        wished = [text for text, merit in self._wished_for if merit.item(position) >= STANDS_OUT]
        reasons = wished + facts["reasons"]
        return reasons or [f"Placed {position + 1} of {len(self.candidates)} {ranked_by(self.profile.ranker)}"]


def rounded(value: float) -> float:
    """To four places. `round(value, 4)` goes through decimal digits, which is slow."""
    return round(value * 10_000) / 10_000


def share(value: float) -> float | None:
    return rounded(value) if value == value else None


def whole(value: float | None) -> int | None:
    return None if value is None or value != value else round(value)
