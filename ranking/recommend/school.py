"""Everything known about one school."""

import re
from typing import Any

import numpy as np

from ranking.artifacts.loaded import LoadedBuild
from ranking.domain.answers import Comparison, Fact, SchoolReport, Taught
from ranking.domain.columns import record
from ranking.domain.facts import SCHOOL_FIGURES
from ranking.recommend.notes import reading_notes
from ranking.recommend.programme import programme_report
from ranking.recommend.scored import ScoredCandidates, whole
from ranking.wording import not_taught


def school_report(loaded: LoadedBuild, row: int, scored: ScoredCandidates | None) -> SchoolReport:
    school = record(loaded.catalog.schools, row)
    programme, notes = None, []
    if scored:
        aim, position = scored.candidates.aim, scored.candidates.positions.get(school["unitid"])
        if position is None:
            notes = [not_taught(school["name"], aim)]
        else:
            programme = programme_report(scored, position)
            notes = reading_notes(scored, [programme.school])
    return SchoolReport(
        sample=loaded.sample,
        notice=loaded.notice,
        unitid=school["unitid"],
        name=school["name"],
        city=school["city"],
        state=school["state"],
        control=school["control"],
        website=_link(school["website"]),
        facts=_facts(school),
        programmes=_taught(loaded, school["unitid"]),
        sponsored=loaded.destinations.of(school["unitid"], field="", degree="").sponsored,
        aim=scored.candidates.aim if scored else None,
        programme=programme,
        notes=notes,
    )


def compare_schools(scored: ScoredCandidates, rows: list[int]) -> Comparison:
    loaded = scored.candidates.loaded
    reports = [school_report(loaded, row, scored) for row in rows]
    missing = [note for report in reports if not report.programme for note in report.notes]
    shared = reading_notes(scored, [report.programme.school for report in reports if report.programme])
    return Comparison(loaded.sample, loaded.notice, scored.candidates.aim, reports, missing + shared)


def _facts(school: dict[str, Any]) -> list[Fact]:
    facts = []
    for name, figure in SCHOOL_FIGURES.items():
        label = figure.label
        price = name.removesuffix("_in_state").removesuffix("_out_of_state")
        if price != name and school[f"{price}_in_state"] == school[f"{price}_out_of_state"]:
            if name.endswith("_in_state"):
                continue
            label = label.removesuffix(", out of state")
        if school[name] is not None:
            year = whole(school[f"{name}_year"])
            facts.append(Fact(name, label, school[name], figure.unit, figure.source, year, figure.note))
    return facts


def _taught(loaded: LoadedBuild, unitid: int) -> list[Taught]:
    programmes = loaded.catalog.programmes
    rows = np.flatnonzero(programmes["unitid"] == unitid)
    largest_first = rows[np.argsort(-programmes["degrees"][rows], kind="stable")]
    return [
        Taught(
            field=each["field"],
            field_title=loaded.fields.title(each["field"]),
            degree=each["degree"],
            degrees=int(each["degrees"]),
            salary_1yr=whole(each["salary_1yr"]),
            salary_4yr=whole(each["salary_4yr"]),
            debt=whole(each["debt"]),
            closed=each["closed"],
        )
        for each in (record(programmes, row) for row in largest_first)
    ]


def _link(website: str | None) -> str | None:
    """The directory often leaves out the scheme, and a link must never carry another."""
    parts = re.fullmatch(r"(https?://)?([\w-]+(\.[\w-]+)+(/\S*)?)", website or "", re.IGNORECASE)
    return f"{parts[1] or 'https://'}{parts[2]}" if parts else None
