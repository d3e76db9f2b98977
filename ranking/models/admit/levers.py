"""The improvements within an applicant's reach whose worth the model can state."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ranking.domain.applicant import Applicant


@dataclass(frozen=True)
class Lever:
    name: str  # the applicant's value that changes: gre_quant
    change: str  # "5 more GRE quantitative points"
    gain: np.ndarray  # what it adds to `chance` at each school


def improvements(applicant: Applicant) -> Iterator[tuple[str, str, float]]:
    """Each as a name, its wording and the better value. A score that was not given has nothing to be raised from."""
    scale = applicant.gpa_scale or 4
    steps = [
        ("gpa", scale / 20, scale, "A GPA higher by {:g}"),
        ("gre_quant", 5, 170, "{:g} more GRE quantitative point{}"),
        ("gre_verbal", 5, 170, "{:g} more GRE verbal point{}"),
        ("gre_writing", 0.5, 6, "{:g} more in GRE writing"),
        ("gmat", 30, 805 if (applicant.gmat or 0) % 10 == 5 else 800, "{:g} more GMAT point{}"),
        ("toefl", 0.5, 6, "{:g} more of a TOEFL band")
        if (applicant.toefl or 0) <= 6
        else ("toefl", 5, 120, "{:g} more TOEFL point{}"),
        ("ielts", 0.5, 9, "{:g} more of an IELTS band"),
    ]
    for name, step, top, wording in steps:
        score = getattr(applicant, name)
        if score is not None and score < top:  # above `top` lie the scales of tests that are no longer given
            rise = round(min(step, top - score), 2)
            yield name, wording.format(rise, "" if rise == 1 else "s"), min(score + rise, top)
    yield "papers", "One more paper" if applicant.papers else "A published paper", (applicant.papers or 0) + 1
    yield "research_months", "Six more months of research", (applicant.research_months or 0) + 6
    yield "industry_months", "Another year of work", (applicant.industry_months or 0) + 12
