"""What an applicant must know to read a list's figures rightly."""

from collections.abc import Iterator, Sequence

from ranking.domain.answers import School
from ranking.domain.scales import gpa
from ranking.recommend.scored import ScoredCandidates
from ranking.wording import GIVE_STATE, SELF_FUNDED

HORIZON_WORDS = {1: "one year", 4: "four years"}
OLD_BELOW = 0.5  # the share of reports that are recent
USUAL_LEAST_GPA = 3.0
UNSEEN_TESTS = {"22.01": "LSAT", "51.12": "MCAT", "51.04": "DAT"}  # by field, for its professional doctorate


def reading_notes(scored: ScoredCandidates, shown: Sequence[School]) -> list[str]:
    if not shown:
        return []
    return [scored.candidates.ranking.basis, *_chance_notes(scored, shown), *money_notes(scored, shown)]


def money_notes(scored: ScoredCandidates, shown: Sequence[School]) -> list[str]:
    return [*_cost_notes(scored, shown), *_salary_notes(scored, shown)]


def weight_notes(scored: ScoredCandidates) -> Iterator[str]:
    for name, merit in scored.merits.items() if scored.profile.weight else ():
        if len(merit) > 1 and merit.min() == merit.max():
            yield f"The weight on {name} changes nothing: no data tells these schools apart on it."
        elif name == "cost":
            yield "A school whose whole cost is unknown gains nothing from the weight on cost."


def _chance_notes(scored: ScoredCandidates, shown: Sequence[School]) -> Iterator[str]:
    if all(school.chance is None for school in shown):
        yield "No admission decisions are on record, so no chance is shown."
        return
    if not scored.profile.has_record:
        yield "Chances are for a typical applicant. Add your GPA or test scores for your own."
    yield from _blind_spots(scored)
    unlabelled = [school for school in shown if school.label is None and not school.closed]
    if not any(school.reports or school.official_rate for school in shown):
        yield (
            "No decisions are on record for these programmes. "
            "Their chances are borrowed from others, and may be far off."
        )
    elif unlabelled:
        yield (
            "Where few decisions are reported, the chance is rough and is not marked reach, target or safe. "
            "It rests on an official admit rate or on similar programmes."
        )
    if not scored.candidates.has_official_rates and len(unlabelled) < len(shown):
        yield (
            "No official admit rate is on record in this field, so chances are corrected by other fields' rates. "
            "At the most sought-after programmes they may be twice the truth: check each one's own figures."
        )
    reports, recent = sum(school.reports for school in shown), sum(school.recent_reports for school in shown)
    if len(unlabelled) < len(shown) and recent < OLD_BELOW * reports:
        since = scored.candidates.loaded.chances.recent_since
        yield f"The evidence is old: {recent:,} of the {reports:,} reports behind these chances are from {since} on."


def _blind_spots(scored: ScoredCandidates) -> Iterator[str]:
    profile, aim = scored.profile, scored.candidates.aim
    if aim.degree == "doctorate" and aim.field in UNSEEN_TESTS:
        yield (
            f"These chances do not see the {UNSEEN_TESTS[aim.field]}, which with your GPA largely decides. "
            "Compare both with each school's published medians."
        )
    grade, _ = gpa(profile.gpa, profile.gpa_scale)
    if grade is not None and grade < USUAL_LEAST_GPA:
        yield (
            "Many programmes require a GPA of 3.0 out of 4, or its equal, and few people below that report. "
            "Your chances may be lower than shown: check each programme's minimum."
        )


def _cost_notes(scored: ScoredCandidates, shown: Sequence[School]) -> Iterator[str]:
    candidates, profile, prices = scored.candidates, scored.profile, scored.prices
    if all(school.cost.tuition is None for school in shown):
        yield "No tuition is published for these programmes."
        return
    if scored.funded:
        budget = profile.max_tuition is not None or profile.max_cost is not None
        yield "Funded PhD students pay no tuition, but not every offer is funded: ask before you accept." + (
            f" Your budget is not applied for that reason. {SELF_FUNDED} to apply it." if budget else ""
        )
        return
    length = f"{prices.years:g} year{'' if prices.years == 1 else 's'}"
    by_credit = [school.cost.credits is not None for school in shown]
    if any(by_credit):
        length = f"{prices.credits:g} credits in {length}" + ("" if all(by_credit) else " (or tuition by the year)")
    living = "" if profile.mode == "online" else ", with food and housing"
    yield f"The whole cost assumes {length}{living}, before any funding."
    if candidates.aim.degree == "mba":
        yield "Tuition is each school's average over its graduate programmes. An MBA often costs far more: ask."
    elif not candidates.columns["own_tuition"].any():
        yield "Tuition is each school's average over its graduate programmes; yours may charge more."
    may_be_resident = profile.state is None and profile.residency != "international"
    if may_be_resident and any(school.cost.rate == "out-of-state" for school in shown):
        yield f"Public schools are priced out of state. {GIVE_STATE} for its in-state rate."


def _salary_notes(scored: ScoredCandidates, shown: Sequence[School]) -> Iterator[str]:
    years = scored.candidates.aim.salary_years
    if years is None or all(school.salary is None for school in shown):
        yield "No salary is published for these programmes."
        return
    note = f"Salary is the median {HORIZON_WORDS[years]} after graduating, among those who had federal aid."
    if scored.profile.residency == "international":
        note += " It leaves out international students: see each school's sponsors and their wages instead."
    elif scored.candidates.aim.degree == "phd":
        note += " That leaves out most funded students."
    yield note
