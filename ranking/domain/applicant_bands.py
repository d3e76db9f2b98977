"""Sorts applicants into a few bands by their scores, so that a personal ranking can be made ahead of time."""

from bisect import bisect

from ranking.domain import scales

TYPICAL = ((3.5, 0.35), (153, 7), (161, 6))  # the mean and spread of GPA, verbal and quantitative among reporters
EDGES = (-0.8, -0.3, 0.2, 0.7)
BANDS = len(EDGES) + 1
MIDDLE_BAND = BANDS // 2


def applicant_band(
    gpa: float | None, gpa_scale: float | None, gre_verbal: float | None, gre_quant: float | None
) -> int:
    """From 0, the weakest. An applicant who gives no score is in the middle."""
    scores = scales.gpa(gpa, gpa_scale)[0], *scales.gre(gre_verbal, gre_quant)
    known = [(score - mean) / spread for score, (mean, spread) in zip(scores, TYPICAL, strict=True) if score]
    return bisect(EDGES, sum(known) / len(known)) if known else MIDDLE_BAND
