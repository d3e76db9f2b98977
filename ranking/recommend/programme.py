"""Everything known about one programme, for one applicant."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ranking.artifacts.reports import Band
from ranking.data.names.fields import field_of
from ranking.domain.answers import Fact, Programme, School, Speciality, Standing
from ranking.domain.facts import IPEDS, SCHOOL_FIGURES, SCORECARD, STEM_LIST, STEM_YEAR
from ranking.models.admit.chances import LEAST_GAIN
from ranking.recommend.costs import LOAN_RATE, LOAN_YEARS, monthly_payment, payback
from ranking.recommend.notes import HORIZON_WORDS
from ranking.recommend.scored import ScoredCandidates, whole

SCORE_LABELS = {
    "gpa": "GPA out of 4",
    "gre_verbal": "GRE verbal",
    "gre_quant": "GRE quantitative",
    "gre_writing": "GRE writing",
    "toefl": "TOEFL",
}
FEDERAL_AID = "Covers graduates who had federal aid, so no international students."
CROSS_LISTED = "The school files this degree under a neighbouring field, whose count and specialities these are."


def programme_report(scored: ScoredCandidates, position: int) -> Programme:
    candidates = scored.candidates
    loaded, aim = candidates.loaded, candidates.aim
    school = scored.school(position, position + 1)
    cost = school.cost
    price = None if scored.funded or cost.tuition is None else cost.tuition + (cost.fees or 0)
    levers = loaded.chances.levers(scored.profile, aim.field, aim.degree, candidates.unitids[[position]])
    return Programme(
        school=school,
        facts=[
            *_price_facts(scored, school, candidates.record(position)),
            *_outcome_facts(scored, school, candidates.record(position), position),
        ],
        explanation=candidates.ranking.explanation(position),
        payback=payback(candidates, scored.profile, school.salary, price, cost.years),
        specialities=_specialities(scored, school.unitid),
        standing=_standing(scored, loaded.reports.bands(school.unitid, aim.field, aim.degree)),
        levers=[f"{lever.change}: +{gain:.0%} chance" for lever in levers if (gain := lever.gain.item(0)) > LEAST_GAIN],
        calendar=loaded.reports.calendar(school.unitid, aim.field, aim.degree),
        destinations=loaded.destinations.of(school.unitid, aim.field, aim.degree),
    )


def _price_facts(scored: ScoredCandidates, school: School, facts: dict[str, Any]) -> Iterator[Fact]:
    year, cost = whole(facts["tuition_year"]), school.cost
    note = None if facts["own_tuition"] else SCHOOL_FIGURES["tuition_out_of_state"].note
    if scored.funded:
        note = "The list price. Funded PhD students do not pay it."
    if school.tuition is not None:
        label = "Tuition a year" if cost.rate == "everyone" else f"Tuition a year, {cost.rate}"
        yield Fact("tuition", label, school.tuition, "dollars", IPEDS, year, note)
    if cost.total is not None:
        length = f"{cost.credits:g} credits" if cost.credits else "tuition"
        parts = f"{length} and fees" if scored.profile.mode == "online" else f"{length}, fees, food and housing"
        note = f"For {parts} over {cost.years:g} year{'' if cost.years == 1 else 's'}, before any funding."
        yield Fact(
            "cost",
            "Whole degree, if unfunded" if scored.funded else "Whole degree",
            cost.total,
            "dollars",
            f"Worked out from {IPEDS}",
            year,
            note,
        )


def _outcome_facts(scored: ScoredCandidates, school: School, facts: dict[str, Any], position: int) -> Iterator[Fact]:
    catalog = scored.candidates.loaded.catalog
    year = catalog.earnings_year
    for years, words in HORIZON_WORDS.items():
        if (salary := facts[f"salary_{years}yr"]) is not None:
            yield Fact(
                f"salary_{years}yr", f"Median salary after {words}", salary, "dollars", SCORECARD, year, FEDERAL_AID
            )
    if school.debt is not None:
        yield Fact("debt", "Median federal debt", school.debt, "dollars", SCORECARD, year, "Among those who borrowed.")
        terms = f"At {LOAN_RATE:.0%} over {LOAN_YEARS} years."
        source = f"Worked out from {SCORECARD}"
        yield Fact(
            "loan_payment", "Monthly payment on it", monthly_payment(school.debt), "dollars", source, year, terms
        )
    if school.official_rate is not None:
        official_year = whole(scored.estimates.official_year.item(position))
        source = "Published admission figures"
        yield Fact("official_rate", "Official admit rate", school.official_rate, "share", source, official_year)
    filed_under = {field_of(each.cip[:5]) for each in _specialities(scored, school.unitid)}
    note = CROSS_LISTED if filed_under - {scored.candidates.aim.field} else None
    yield Fact("degrees", "Degrees granted in a year", school.degrees, "count", IPEDS, catalog.degrees_year, note)
    if (stem := facts["stem_share"]) is not None:
        answer = "Yes" if stem == 1 else "No" if stem == 0 else "Some specialities"
        note = "A STEM degree allows two more years of work on a student visa. The code on your I-20 decides."
        yield Fact("stem", "STEM eligible", answer, "text", STEM_LIST, STEM_YEAR, note)


def _specialities(scored: ScoredCandidates, unitid: int) -> list[Speciality]:
    table, titles = scored.candidates.specialities, scored.candidates.speciality_titles
    rows = np.flatnonzero(table["unitid"] == unitid)
    codes, degrees, stem = (table[name][rows].tolist() for name in ("cip", "degrees", "stem"))
    return [
        Speciality(code, titles[code], count, round(count / sum(degrees), 4), is_stem)
        for code, count, is_stem in zip(codes, degrees, stem, strict=True)
    ]


def _standing(scored: ScoredCandidates, bands: list[Band]) -> list[Standing]:
    own = scored.profile.common_scores()
    by_score = {(band.score, band.decision): band for band in bands}
    standing = []
    for score, label in SCORE_LABELS.items():
        admitted, rejected = by_score.get((score, "accepted")), by_score.get((score, "rejected"))
        if admitted or rejected:
            yours = round(own[score], 2) if score in own else None
            standing.append(Standing(score, label, yours, admitted, rejected, _verdict(yours, admitted)))
    return standing


def _verdict(yours: float | None, admitted: Band | None) -> str | None:
    if yours is None or admitted is None:
        return None
    where = "below" if yours < admitted.low else "above" if yours > admitted.high else "within"
    return f"{where} the middle half of those admitted"
