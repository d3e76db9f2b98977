"""Chooses the applications whose best offer is worth the most on average.

Decisions are independent once the applicant's unobserved strength is fixed, so at each level of strength

    E[best offer] = Σ value[i] · chance[i] · Π (1 − chance[j]) over the chosen j that are worth more than i.

The sum has diminishing returns, so a greedy choice is already close; exchanges then close the gap that correlation
and unequal fees leave.
"""

from collections.abc import Iterable
from itertools import chain, combinations
from math import comb

import numpy as np

from ranking.models.admit.offers import STRENGTH_WEIGHTS, chances_by_strength

Chosen = frozenset[int]

MOST_EXCHANGES = 70  # of one size, tried in a round
NEGLIGIBLE_LOSS = 0.002  # the share of a plan's value that is not worth more applications


class Planner:
    """Schools are numbered from the most valuable down."""

    def __init__(self, values: np.ndarray, chances: np.ndarray, correlation: float) -> None:
        self._values = values
        self._admits = chances_by_strength(chances, correlation)

    def chances_of_best(self, chosen: Iterable[int]) -> np.ndarray:
        """For each chosen school in order, the chance that it makes the best offer."""
        admits = self._admits[sorted(chosen)]
        return (_no_offer_before(admits)[:-1] * admits) @ STRENGTH_WEIGHTS

    def value(self, chosen: Iterable[int]) -> float:
        order = sorted(chosen)
        return float(self._values[order] @ self.chances_of_best(order))

    def choose(self, size: int, fees: np.ndarray, budget: float, pinned: Chosen) -> Chosen:
        """The best set of at most `size` schools within the budget."""

        def refills(kept: Chosen, barred: Iterable[int] = ()) -> Iterable[Chosen]:
            # Under a budget the best next school is either the best outright or the best for its fee.
            for cost in [np.ones(len(fees))] + ([np.maximum(fees, 1)] if np.isfinite(budget) else []):
                yield self._fill(kept, list(barred), size, fees, budget, cost)

        best = max(refills(pinned), key=self.value)
        while True:
            free = sorted(best - pinned)
            counts = [count for count in (1, 2, 3) if comb(len(free), count) <= MOST_EXCHANGES]
            dropped = chain.from_iterable(combinations(free, count) for count in counts)
            rivals = chain.from_iterable(refills(best.difference(out), out) for out in dropped)
            to_beat = self.value(best) + 1e-9
            better = next((rival for rival in rivals if self.value(rival) > to_beat), None)
            if better is None:
                return self._fill(best, [], size, fees, budget, np.ones(len(fees)))
            best = better

    def trim(self, chosen: Chosen, pinned: Chosen) -> Chosen:
        """Without the applications that add next to nothing, as free ones would fill any budget."""
        least = self.value(chosen) * (1 - NEGLIGIBLE_LOSS)
        while len(chosen) > 1 and chosen != pinned:
            smaller = max((chosen - {school} for school in sorted(chosen - pinned)), key=self.value)
            if self.value(smaller) < least:
                break
            chosen = smaller
        return chosen

    def _fill(
        self, kept: Chosen, barred: list[int], size: int, fees: np.ndarray, budget: float, cost: np.ndarray
    ) -> Chosen:
        chosen = sorted(kept)
        while len(chosen) < size:
            open_to_add = fees <= budget - fees[chosen].sum()
            open_to_add[chosen + barred] = False
            if not open_to_add.any():
                break
            chosen = sorted([*chosen, int(np.where(open_to_add, self._gains(chosen) / cost, -1).argmax())])
        return frozenset(chosen)

    def _gains(self, chosen: list[int]) -> np.ndarray:
        """What each school would add: it counts when no better one admits, and displaces the offers below it."""
        admits = self._admits[chosen]
        no_offer = _no_offer_before(admits)
        expected = np.zeros_like(no_offer)
        expected[:-1] = no_offer[:-1] * admits * self._values[chosen, None]
        expected_below = np.cumsum(expected[::-1], axis=0)[::-1]
        slot = np.searchsorted(chosen, np.arange(len(self._values)))
        return (self._admits * (no_offer[slot] * self._values[:, None] - expected_below[slot])) @ STRENGTH_WEIGHTS


def _no_offer_before(admits: np.ndarray) -> np.ndarray:
    """Row k is the chance that none of the first k schools admits."""
    return np.cumprod(np.vstack([np.ones(len(STRENGTH_WEIGHTS)), 1 - admits]), axis=0)
