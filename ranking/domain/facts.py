"""The published figures that applicants are shown, with their labels and sources.

IPEDS admission and graduation rates and PayScale's returns describe undergraduates, so none is listed here.
"""

from dataclasses import dataclass
from typing import Literal

Unit = Literal["dollars", "share", "count", "text"]

IPEDS = "IPEDS"
SCORECARD = "College Scorecard"
CARNEGIE = "Carnegie Classification"
STEM_LIST = "DHS STEM Designated Degree Programme List"
STEM_YEAR = 2024
MOSTLY_ONLINE = 0.5  # of a school's graduate students


@dataclass(frozen=True)
class Figure:
    label: str
    unit: Unit
    measures: str  # the publisher's columns, where one quantity is filed on several forms
    source: str = IPEDS
    group: str | None = None  # the row, in a table with several for each school
    scale: float = 1
    note: str | None = None


_AVERAGE = "An average over the school's graduate programmes. Business and engineering often charge more."
_UNDERGRADUATE_BUDGET = "The school's budget for an undergraduate, over nine months."

SCHOOL_FIGURES = {
    "tuition_in_state": Figure("Tuition a year, in state", "dollars", "TUITION6", note=_AVERAGE),
    "tuition_out_of_state": Figure("Tuition a year, out of state", "dollars", "TUITION7", note=_AVERAGE),
    "fees_in_state": Figure("Fees a year, in state", "dollars", "FEE6"),
    "fees_out_of_state": Figure("Fees a year, out of state", "dollars", "FEE7"),
    "credit_in_state": Figure("Charge for a credit, in state", "dollars", "HRCHG6"),
    "credit_out_of_state": Figure("Charge for a credit, out of state", "dollars", "HRCHG7"),
    "living_off_campus": Figure("Food and housing off campus", "dollars", "CHG7AY3", note=_UNDERGRADUATE_BUDGET),
    "living_on_campus": Figure("Food and housing on campus", "dollars", "CHG5AY3", note=_UNDERGRADUATE_BUDGET),
    "application_fee": Figure("Application fee", "dollars", "APPLFEEG"),
    "graduate_students": Figure("Graduate students", "count", "EFGRAD"),
    "full_time_students": Figure("Full-time graduate students", "count", "EFGRADFT"),
    "international_share": Figure("Graduate students from abroad", "share", "PCGENRNR", scale=0.01),
    "women_share": Figure("Women among graduate students", "share", "PCGENRW", scale=0.01),
    "online_share": Figure("Graduate students wholly online", "share", "PCGDEEXC", scale=0.01),
    "teaching_staff": Figure("Full-time teaching staff", "count", "SISTOTL", group="0"),
    "faculty_pay": Figure("Mean faculty pay for nine months", "dollars", "SALTOTL"),
    "research_spending": Figure("Research spending a year", "dollars", "herd_avg", CARNEGIE, scale=1000),
    "research_doctorates": Figure("Research doctorates a year", "count", "rdoc_avg", CARNEGIE),
    "endowment": Figure("Endowment", "dollars", "F1H02 F2H02"),
}
