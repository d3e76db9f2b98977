"""The headers of programme facts. People word each in many ways, so one is known by its words, in any order."""

import re
from functools import lru_cache

from gradcrawl.records.facts import FACTS
from gradcrawl.tables.aliases import DEGREE, FIELD, SCHOOL, header_aliases

_SAME_WORDS = {
    "years": r"yrs",
    "international": r"intl|int l",
    "gpa": r"ugpa|cgpa",
    "gmat": r"gmat focus",
    "instate": r"in state|(?<!non )residents?",
    "outofstate": r"out (of )?state|non ?residents?|oos",
    "year": r"(academic )?(year|yr)|annual(ly)?|yearly|annum|(9|12|nine|twelve) (months?|mos?)",
    "25": r"25 th|p 25|q 1|lower quartile",
    "75": r"75 th|p 75|q 3|upper quartile",
    "rate": r"%|percent(age)?|pct|share",
    "admit": r"accept(ance)?|admissions?",
    "offers": r"accepted|acceptances|admitted|admits|offered",
    "application": r"app",
    "applications": r"applicants|apps|applied",
    "tuition": r"price",
    "credit": r"credit hour|unit",
    "credits": r"(credit|semester) hours|units",
    "grant": r"grants|scholarships?",
    "url": r"link|web ?(site|page)|home ?page|page",
    "verbal": r"v",
    "quant": r"q|quantitative",
    "deadline": r"deadlines|due( date)?|closing date",
    "required": r"req|requirements?|needed",
    "": r"20\d\d( \d\d(\d\d)?)?|(p )?50( th)?|percentile|median|mean|average|avg|typical|approx|est(imated)?|scores?"
    r"|(entering |incoming )?class|students?|undergrad(uate)?|ug|program(me)?|links"
    r"|number|num|no of|amount|(in )?(usd|dollars)|fall|of|the|a|per|for|and|or|to|with|y n|yes no|\$",
}
_WORDS = [(re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), word) for word, pattern in _SAME_WORDS.items()]

_SCORES = {
    name: f"median {name}, admitted {name}" for name in ("gpa", "gre_verbal", "gre_quant", "gmat", "lsat", "mcat")
}
# The columns that give facts: first those that the spider turns into one, and then other headers of the facts.
_OF_FACTS = header_aliases(
    tuition="annual tuition, annual cost, tuition cost, annual tuition cost, full-time tuition, graduate tuition",
    tuition_with_fees="tuition and fees, annual tuition and fees",
    in_state_with_fees="in-state tuition and fees, annual in-state tuition and fees",
    out_of_state_with_fees="out-of-state tuition and fees, annual out-of-state tuition and fees",
    two_tuitions="tuition in/out of state, tuition in/out, tuition resident/non-resident",
    semester_tuition="cost per semester",
    cost="",
    monthly_stipend="stipend per month",
    fees="annual fees, mandatory fees, required fees, university fees",
    no_grant="percent with no grant",
    gre="",
    test_optional="gre optional, gmat optional",
    format="mode, delivery, delivery mode, delivery format, modality, study mode, online/on-campus",
    bar_takers="",
    **_SCORES,
    official_rate="admit rate, acceptance rate, offer rate, percent admitted, rate, selectivity",
    applications="applicants, total applications, applications received",
    offers="admitted, offers made, total offers, admission offers",
    enrolled="class size, entering class size, cohort size, matriculants, matriculated, seats, new enrolled, "
    "intake size",
    in_state_applications="percent in-state applications",
    in_state_enrolled="percent in-state, percent in-state enrolled",
    tuition_in_state="annual in-state tuition",
    tuition_out_of_state="annual out-of-state tuition, international tuition, annual international tuition",
    fees_included="includes fees, covers",
    total_tuition="total tuition cost, total program cost, total degree cost, degree cost, whole degree tuition, "
    "whole degree cost, degree tuition",
    credit_price="cost per credit, out-of-state tuition per credit, out-of-state cost per credit",
    credits="total credits, credits required, credits to graduate",
    years="duration, length, duration years, length years, length in years, duration months, length months, months, "
    "years to complete, time to degree",
    insurance="health insurance",
    living="living costs, living expenses, cost of living, annual living expenses, room and board",
    grant_share="percent receiving grants",
    grant="",
    funded="funding, fully funded, funding status, full funding, guaranteed funding",
    stipend="phd stipend, annual phd stipend, funding stipend",
    employed_at_graduation="employment at graduation, employment rate at graduation, percent employed at graduation",
    employed="employed at 3 months, employed 3 months, employed after 3 months, employment rate, percent employed, "
    "employment rate at 3 months",
    class_pay="salary and bonus, starting salary and bonus, starting salary, starting pay",
    bar_pass_rate="bar passage, bar passage rate, first-time bar passage, first-time bar pass rate, "
    "first-time bar passage rate",
    bar_ultimate_rate="ultimate bar passage, ultimate bar pass rate, ultimate bar passage rate",
    deadline="application deadline, admission deadline, deadline date, apply by, priority deadline, round 1 deadline, "
    "regular deadline, international deadline, domestic deadline, round 2 deadline, final deadline",
    rolling="rolling admission",
    application_fee="fee, international application fee, application cost",
    letters="letters of recommendation, recommendation letters, recommendations, references, lor, lors, "
    "letters required, rec letters",
    test_policy="gre policy, gre required, gmat policy, gmat required, gre/gmat, gre/gmat required, gre/gmat policy, "
    "test, test required, tests, standardized test",
    url="link, application link, admissions link",
    online="online option, available online",
    part_time="part-time option, part-time available",
    open="open to outsiders, open to external applicants, external applicants, accepts external applicants, "
    "admits outsiders, accepting applications",
)
FACT_HEADERS = _OF_FACTS | {name: [*_OF_FACTS.get(name, ()), fact.title] for name, fact in FACTS.items()}
HEADERS = (
    SCHOOL
    | {"field": [*FIELD["field"], "area"]}
    | DEGREE
    | header_aliases(
        year="academic year, admission year, entry year, start year, cycle, term, intake",
        unitid="ipeds id, ipeds unitid",
        opeid="",
        state="",
        country="",
        publisher="",
        source="source link, source url",
        unconfirmed="",
        price_basis="tuition basis, price unit, tuition unit, price period, tuition period, per",
        residency="",
    )
    | FACT_HEADERS
)


def _gist(header: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|[A-Z]{3})|(?<=[A-Z]{3})(?=[A-Z][a-z])", " ", header)
    text = " ".join(re.findall(r"[^\W\d_]+|\d+|[%$€£¥₹]", spaced.casefold().removeprefix("requirements.")))
    for pattern, word in _WORDS:
        text = pattern.sub(word, text)
    return tuple(sorted(set(text.split())))


_LISTED = {_gist(each): each for name, others in FACT_HEADERS.items() for each in reversed([name, *others])}
# Alone these words say too little: "Median", "Admissions" or "Pay" may be anything.
_LISTED = {
    gist: header for gist, header in _LISTED.items() if gist not in ((), ("admit",), ("pay",), ("size",), ("year",))
}


@lru_cache(maxsize=4096)
def respell(header: str) -> str:
    """The listed header with the same words: `Avg. GRE-Q (2026)` is `gre_quant`."""
    gist = _gist(header) if len(header) <= 100 else ()
    # "Program tuition" is as often the whole degree's, so like "Cost" it must say its period.
    return "cost" if gist == ("tuition",) and "program" in header.casefold() else _LISTED.get(gist, "")
