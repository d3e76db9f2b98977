"""What the API answers with. Field names are the JSON keys, money is in dollars, and None means unknown."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic_core import to_json

from ranking.artifacts.destinations import Destination, Group
from ranking.artifacts.reports import Band, Timing
from ranking.domain.facts import Unit

Label = Literal["reach", "target", "safe"]


@dataclass(slots=True)
class Answer:
    sample: bool
    notice: str | None  # on the sample only: says so, and names the command for real data

    def json(self) -> bytes:
        """The one serialisation, shared by the command line and the HTTP API."""
        return to_json(self)


@dataclass(slots=True)
class Aim:
    """The query as it was understood."""

    field: str  # a CIP series
    field_title: str
    degree: str
    degree_title: str
    track: str
    ranker: str
    salary_years: int | None  # every salary in the answer is measured this long after graduating


@dataclass(slots=True)
class Cost:
    """The whole degree at this applicant's rate, before any funding."""

    total: int | None  # unknown if tuition or living is
    tuition: int | None
    fees: int | None
    living: int | None
    years: float
    credits: float | None  # set where tuition was priced by the credit
    usually_funded: bool  # a PhD, whose students seldom pay any of this: show its funding instead
    rate: str  # "in-state", "out-of-state", or "everyone" where the two are equal


@dataclass(slots=True)
class Funding:
    """Admitted applicants' reports, by what they said of funding."""

    funded: int
    unfunded: int
    unstated: int


@dataclass(slots=True)
class School:
    """One programme, for one applicant."""

    rank: int  # in this list, counted across pages
    unitid: int
    name: str
    city: str | None
    state: str | None
    control: str | None  # public, nonprofit, for-profit
    score: float  # the ranker's, 0 to 1
    match: float  # the score blended with the applicant's weights; lists are in this order
    place: int  # by score among all of the field's schools
    place_low: int  # the best place within the range
    place_high: int
    chance: float | None
    chance_low: float | None
    chance_high: float | None
    reported_chance: float | None
    official_rate: float | None
    reports: int
    recent_reports: int
    label: Label | None  # none on thin evidence
    tuition: int | None  # a year, at this applicant's rate
    cost: Cost
    application_fee: int | None
    salary: int | None
    debt: int | None
    funding: Funding
    degrees: int  # granted in a year
    online_share: float | None
    closed: bool  # seems to admit no outside applicants
    reasons: list[str]  # why it ranks here
    cautions: list[str]  # what to know before trusting its figures


@dataclass(slots=True)
class Limit:
    """What one of the applicant's limits did to the list."""

    name: str  # the query's field
    text: str  # "tuition of at most $30,000 a year"
    failed: int  # schools known to miss it
    unknown: int  # schools with no figure to judge
    without: int  # schools that would be listed without it


@dataclass(slots=True)
class Recommendations(Answer):
    aim: Aim
    weights: dict[str, float]  # those in force
    total: int  # schools that meet the limits
    taught: int  # schools that teach the field
    page: int
    pages: int
    schools: list[School]
    limits: list[Limit]
    relax: str | None  # when no school is left: which limit to relax
    notes: list[str]  # how to read the list

    def json(self) -> bytes:
        """Twice as fast as `to_json`, which must find out each value's type."""
        return _RECOMMENDATIONS.dump_json(self)


_RECOMMENDATIONS = TypeAdapter(Recommendations)


@dataclass(slots=True)
class Point:
    """A school on the chart of chance against outcome."""

    rank: int
    unitid: int
    name: str
    chance: float | None
    score: float
    salary: int | None
    label: Label | None


@dataclass(slots=True)
class Application(School):
    pinned: bool
    chance_best: float  # that this turns out to be the best offer


@dataclass(slots=True)
class Shortlist(Answer):
    aim: Aim
    total: int  # schools that it was chosen from
    schools: list[Application]
    chance_of_any: float
    chance_of_any_low: float  # if every chance is at the low end of its range
    chance_of_any_independent: float  # what treating the decisions as unrelated would claim
    expected_value: float  # of the best offer, on the scale of `match`; no offer counts as 0
    expected_offers: float
    fees: int  # application fees that are known
    relax: str | None
    notes: list[str]


@dataclass(slots=True)
class Fact:
    name: str
    label: str
    value: float | str
    unit: Unit
    source: str
    year: int | None
    note: str | None = None

    @property
    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value
        return {"dollars": "${:,.0f}", "share": "{:.0%}", "count": "{:,.0f}"}[self.unit].format(self.value)


@dataclass(slots=True)
class Payback:
    """Years for the gain in pay, before tax, to cover the degree's price and the pay given up while studying."""

    present_pay: int
    present_pay_source: str  # the applicant, or a bachelor's graduate in this field
    gain: int  # a year
    outlay: int
    years: float | None  # none if there is no gain


@dataclass(slots=True)
class Speciality:
    cip: str  # six digits: 51.3804
    title: str
    degrees: int
    share: float
    stem: bool


@dataclass(slots=True)
class Standing:
    """One score of the applicant's beside those that others reported, all on today's scale."""

    score: str  # gpa, gre_verbal, gre_quant, gre_writing or toefl
    label: str
    yours: float | None
    admitted: Band | None
    rejected: Band | None
    verdict: str | None  # "above most who were admitted"


@dataclass(slots=True)
class Programme:
    """One school's programme in the field asked for."""

    school: School
    facts: list[Fact]  # tuition, salary, debt, loan payment, degrees granted, STEM eligibility, ...
    explanation: list[dict[str, Any]]  # the parts of its score: topic, points and text
    payback: Payback | None
    specialities: list[Speciality]
    standing: list[Standing]
    levers: list[str]  # what would raise the chance, and by how much
    calendar: list[Timing]
    destinations: Destination


@dataclass(slots=True)
class Taught:
    """A line in the list of everything that a school teaches."""

    field: str
    field_title: str
    degree: str
    degrees: int
    salary_1yr: int | None
    salary_4yr: int | None
    debt: int | None
    closed: bool


@dataclass(slots=True)
class SchoolReport(Answer):
    unitid: int
    name: str
    city: str | None
    state: str | None
    control: str | None
    website: str | None  # always http or https
    facts: list[Fact]  # about the whole school
    programmes: list[Taught]
    sponsored: Group | None  # the whole school's graduates who were sponsored for a green card
    aim: Aim | None  # these two are set when a field was asked for,
    programme: Programme | None  # and this one only if the school teaches it
    notes: list[str]


@dataclass(slots=True)
class Comparison(Answer):
    aim: Aim
    schools: list[SchoolReport]
    notes: list[str]


@dataclass(slots=True)
class WeighedOffer:
    school: School
    scholarship: int  # over the whole degree
    net_cost: int | None  # tuition, fees and living, less the scholarship; negative where a stipend exceeds them
    monthly_payment: int | None  # if all of that is borrowed
    payback: Payback | None
    verdict: str


@dataclass(slots=True)
class OfferComparison(Answer):
    aim: Aim
    offers: list[WeighedOffer]  # best outcomes first
    notes: list[str]


@dataclass(slots=True)
class Suggestion:
    value: str  # what to put in the query
    label: str
