"""What to know about one programme before trusting its figures."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ranking.domain.facts import MOSTLY_ONLINE
from ranking.wording import dollars

PEERS = 15
FAR_FROM_PEERS = 1.5  # as a ratio
PREMIUM_PAY = 1.25  # of the field's median
ONLINE_EVEN_FOR_PHDS = 0.8  # below this share, a university's online students are in its master's degrees
UNFUNDED_DEBT = 90_000  # more than a funded student borrows to top up a stipend
LEAST_FUNDED_OFFERS, LEAST_FUNDED_SHARE = 3, 0.15  # most reports say nothing of funding

CLOSED = "Seems to grant this degree only to its own PhD students. Ask before you apply."
SERVICE_SCHOOL = "A US service school, mainly for those whom the government sends. Ask before you apply."
POOLED = "Salary and debt are pooled over several of the university's campuses."
HIGH_SALARY = (
    "Salary is far above that of schools ranked near it. "
    "It may come from one well-paid speciality or from mid-career students, so do not count on it."
)
LOW_SALARY = (
    "Salary is far below that of schools ranked near it. "
    "It follows local pay, and mixes in any part-time or extension degrees in this field."
)
OFTEN_FUNDED = "Reported offers often come with funding, so you may pay far less than the cost shown."
PREMIUM_MBA = "Tuition and cost are the university's graduate average. An MBA like this often costs far more: ask."


def salaries_against_peers(salaries: np.ndarray) -> np.ndarray:
    """Each salary over the median of those ranked nearest, given them in the ranker's order."""
    known = np.flatnonzero(np.isfinite(salaries))
    ratios = np.ones(len(salaries))
    if len(known) >= PEERS:
        medians = np.median(sliding_window_view(salaries[known], PEERS), axis=1)
        ratios[known] = salaries[known] / np.pad(medians, PEERS // 2, mode="edge")
    return ratios


def pays_a_premium(salaries: np.ndarray) -> np.ndarray:
    known = salaries[np.isfinite(salaries)]
    return salaries >= PREMIUM_PAY * (np.median(known) if len(known) else np.inf)


def often_funded(funded: np.ndarray, unfunded: np.ndarray, unstated: np.ndarray) -> np.ndarray:
    least = np.maximum(LEAST_FUNDED_OFFERS, LEAST_FUNDED_SHARE * (funded + unfunded + unstated))
    return (funded >= least) & (funded > 2 * unfunded)


def programme_cautions(facts: dict[str, Any], degree: str) -> Iterator[str]:
    if facts["closed"]:
        yield SERVICE_SCHOOL if facts["service_school"] else CLOSED
    online_from = ONLINE_EVEN_FOR_PHDS if degree == "phd" else MOSTLY_ONLINE
    if (facts["online_share"] or 0) >= online_from and facts["online"] != 0:
        yield f"{facts['online_share']:.0%} of the school's graduate students study wholly online."
    yield from _price_cautions(facts, degree)
    if facts["pooled"] and facts["salary"] is not None:
        yield POOLED
    elif facts["salary_against_peers"] >= FAR_FROM_PEERS:
        yield HIGH_SALARY
    elif facts["salary_against_peers"] <= 1 / FAR_FROM_PEERS:
        yield LOW_SALARY


def _price_cautions(facts: dict[str, Any], degree: str) -> Iterator[str]:
    if degree == "phd":
        if (facts["debt"] or 0) >= UNFUNDED_DEBT:
            yield f"Do not assume funding: those who borrowed for this PhD owe a median of {dollars(facts['debt'])}."
    elif facts["often_funded"]:
        yield OFTEN_FUNDED
    if facts["premium_mba"] and facts["tuition_out_of_state"] is not None:
        yield PREMIUM_MBA
