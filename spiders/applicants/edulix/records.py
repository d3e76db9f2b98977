"""Joins an applicant's profile to their decisions, wherever the two were read."""

import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gradcrawl.items import Batch
from gradcrawl.records.values import number

UID = re.compile(r"(?<![a-z])uid(?:=|%3D|_|-)(\d+)")
COLUMNS = (
    "program", "degree", "season", "undergraduate_school", "gpa", "gpa_scale", "top_gpa", "gre_verbal", "gre_quant",
    "gre_writing", "toefl", "ielts", "research_months", "industry_months", "internship_months",
)  # fmt: skip

Profile = tuple[Any, ...]  # a cell for each of COLUMNS, then the number of papers
NO_PROFILE: Profile = (None,) * (len(COLUMNS) + 1)


class Decision(NamedTuple):
    uid: str
    school: str
    result: str

    @property
    def id(self) -> str:
        # The published crawl names schools in file names, which have no slash.
        return f"{self.uid} {''.join(filter(str.isalnum, self.school.lower().replace('&', 'and')))}"


def profile_from(cells: Mapping[str, str]) -> Profile:
    """From cells named as in COLUMNS, and `journal_papers` and `conference_papers`."""
    counts = [
        count for name in ("journal_papers", "conference_papers") if (count := number(cells.get(name, ""))) is not None
    ]
    # Most cells repeat, and every profile of a crawl is held at once.
    return *(sys.intern(cells.get(name, "")) for name in COLUMNS), sum(counts) if counts else None


def applications(decisions: Sequence[Decision], profiles: Mapping[str, Profile]) -> Batch:
    rows = [(each.id, *each, *profiles.get(each.uid, NO_PROFILE)) for each in decisions]
    names = "id", "person", "school", "decision", *COLUMNS, "papers"
    columns = {name: [row[index] for row in rows] for index, name in enumerate(names)}
    return Batch("applications", columns | {"year": columns["season"]}, "Edulix")
