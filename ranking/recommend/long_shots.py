"""The schools that a list leaves out, unasked, as beyond an applicant's record."""

import numpy as np

from ranking.recommend.scored import ScoredCandidates

LONG_SHOT = {"phd": 0.15}
OTHER_LONG_SHOT = 0.25
WEAK_ODDS, STRONG_ODDS = 0.6, 1.1  # as a multiple of a typical applicant's, at the top schools
TOP_SCHOOLS = 25
MANY_REPORTS = 20
LIKELIEST_KEPT, LIKELIEST_KNOWN_KEPT = 10, 5  # however long the odds


def long_shots(scored: ScoredCandidates, listed: np.ndarray) -> tuple[np.ndarray, float]:
    """Which of the listed schools to leave out, and the chance that they fall short of.

    In a well-reported field, a chance on thin evidence is judged by the low end of its range, or a weak applicant would
    be left with the schools of which least is known. Where every chance is on thin evidence, no school is hidden.
    """
    profile, estimates = scored.profile, scored.estimates
    asked = profile.min_chance is not None or profile.max_chance is not None
    if asked or not profile.has_record or estimates.thin.all():
        return np.zeros_like(listed), 0
    least = _least_chance(scored)
    well_reported = np.count_nonzero(estimates.reports >= MANY_REPORTS) >= LIKELIEST_KEPT
    judged = np.where(estimates.thin & well_reported, estimates.low, estimates.chance)
    short = judged < least
    for among, fewest in ((listed, LIKELIEST_KEPT), (listed & ~estimates.thin, LIKELIEST_KNOWN_KEPT)):
        if np.count_nonzero(among & ~short) < fewest:
            positions = np.flatnonzero(among)
            short[positions[np.argsort(-judged[positions], kind="stable")[:fewest]]] = False
    return listed & short, least


def _least_chance(scored: ScoredCandidates) -> float:
    """Falls to 0 as the record strengthens: the top schools are long shots for all, and the best should see them."""
    chance = scored.estimates.chance[:TOP_SCHOOLS]
    typical = scored.candidates.typical(scored.profile.model).chance[:TOP_SCHOOLS]
    odds = float(chance @ (1 - typical) / (typical @ (1 - chance)))  # the Mantel–Haenszel odds ratio
    most = LONG_SHOT.get(scored.candidates.aim.degree, OTHER_LONG_SHOT)
    return round(float(np.interp(odds, (WEAK_ODDS, STRONG_ODDS), (most, 0))), 2)
