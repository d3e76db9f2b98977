"""How numbers are written for applicants."""

from calendar import month_abbr

from ranking.domain.answers import Aim, Funding, Payback, School, SchoolReport, Shortlist
from ranking.domain.query import DEFAULT_RANKER

UNKNOWN = "–"
# What notes tell an applicant to do. The command line writes each as its option.
LIST_ALL = "Set the least chance to 0"
INCLUDE_UNKNOWN = "Include unknowns"
SELF_FUNDED = "Say that you are self-funded"
GIVE_STATE = "Give your state"


def percent(chance: float | None) -> str:
    """No estimate is a certainty, so none rounds to 0% or 100%."""
    if chance is None:
        return UNKNOWN
    return "<1%" if chance <= 0.005 else ">99%" if chance >= 0.995 else f"{chance:.0%}"


def dollars(amount: float | None) -> str:
    return UNKNOWN if amount is None else f"{'−' if amount < 0 else ''}${abs(amount):,.0f}"


def schools(count: int) -> str:
    return f"{count:,} school{'' if count == 1 else 's'}"


def place(school: School | SchoolReport) -> str:
    return ", ".join(filter(None, [school.city, school.state]))


def chance_range(school: School) -> str:
    return "" if school.chance is None else f"{percent(school.chance_low).rstrip('%')}–{percent(school.chance_high)}"


def payback_text(payback: Payback | None) -> str:
    if payback is None:
        return UNKNOWN
    return "no gain" if payback.years is None else "40+ years" if payback.years > 40 else f"{payback.years:g} years"


def plan_summary(plan: Shortlist) -> list[str]:
    return [
        f"Chance of at least one offer: {percent(plan.chance_of_any)}, allowing for committees thinking alike.",
        f"If every chance is at the low end of its range: {percent(plan.chance_of_any_low)}.",
        f"Offers to expect: {plan.expected_offers:.1f}. Application fees: {dollars(plan.fees)}.",
    ]


def funding_text(funding: Funding) -> str:
    return f"Reported offers: {funding.funded:,} funded, {funding.unfunded:,} unfunded, {funding.unstated:,} not stated"


def day_text(month_and_day: str) -> str:
    """`02-14` is 14 Feb."""
    month, day = map(int, month_and_day.split("-"))
    return f"{day} {month_abbr[month]}"


def not_taught(school: str, aim: Aim) -> str:
    return f"{school} has no {aim.degree_title} in {aim.field_title} on record. It may file one under a nearby field."


def ranked_by(ranker: str) -> str:
    return "by where graduates go" if ranker == DEFAULT_RANKER else f"by the {ranker} ranker"
