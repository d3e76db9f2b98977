"""The store's tables with their names matched: what every stage of a build starts from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from gradcrawl.access.permissions import AI_TRAIN, permitted
from gradcrawl.errors import UserError
from gradcrawl.home import Home
from ranking.data.catalog.specialities import speciality_mix
from ranking.data.catalog.tuition import tuition_facts, without_false_rates
from ranking.data.completions import (
    label_completions,
    list_programmes,
    newest_graduate,
    school_sizes,
    with_fields,
)
from ranking.data.cross_listing import cross_listed
from ranking.data.directory import newest_directory, open_schools, partial_years, renumbered
from ranking.data.duplicates import without_copies, without_floods
from ranking.data.facts import admission_facts, gather_facts, newest_first
from ranking.data.names.corrections import field_corrections, school_corrections
from ranking.data.names.coverage import coverage
from ranking.data.names.field_index import index_fields
from ranking.data.names.fields import FieldMatcher
from ranking.data.names.school_index import index_schools
from ranking.data.names.school_search import FOREIGN, NONE
from ranking.data.names.school_words import school_key
from ranking.data.names.schools import SchoolMatcher
from ranking.data.published_facts import published_facts, stipend_facts, with_programmes, with_versions
from ranking.data.scorecard import scorecard_facts, with_professional_masters
from ranking.data.statistics import Statistics
from ranking.wording import Gap


@dataclass(frozen=True)
class Dataset:
    """Each frame has its table's columns (`gradcrawl.store.schema`), and numbers and optional flags as floats.

    Where a table names a school, it gains `unitid` (NaN when foreign or unknown) and `foreign`. Where it names a
    programme or a CIP code, it gains `series` (11.01), and `field` becomes the field that applicants ask for (11.07),
    with the source's words in `field_text`. Rows that no model may learn from are already gone.
    """

    schools: pd.DataFrame  # the newest directory row of each graduate school, indexed by unitid
    programmes: pd.DataFrame  # unitid, field, degree, degrees (in the newest year) and the field they are `filed_under`
    institutions: pd.DataFrame  # the newest directory row of every institution, indexed by unitid
    applications: pd.DataFrame  # also `admitted`: 1, 0, or NaN where the decision is no outcome
    admission_rates: pd.DataFrame
    programme_facts: pd.DataFrame
    stipends: pd.DataFrame
    placements: pd.DataFrame
    salaries: pd.DataFrame  # outliers included, under their flag, for the report's histogram
    ratings: pd.DataFrame
    school_statistics: pd.DataFrame
    completions: pd.DataFrame  # also `degree`, NaN below graduate level
    program_outcomes: pd.DataFrame
    cip_codes: pd.DataFrame
    events: pd.DataFrame
    school_matcher: SchoolMatcher
    field_matcher: FieldMatcher

    @cached_property
    def statistics(self) -> Statistics:
        return Statistics(self.school_statistics)

    @cached_property
    def specialities(self) -> pd.DataFrame:
        return speciality_mix(self.completions, self.programmes)

    @cached_property
    def facts(self) -> pd.DataFrame:
        published = published_facts(self.programme_facts)
        prices = gather_facts(published[:0], *tuition_facts(self.specialities, self.statistics))
        rates = published["name"] == "official_rate"
        return gather_facts(
            scorecard_facts(self.programmes, self.program_outcomes),
            admission_facts(self.admission_rates, published[rates], self.programmes),
            newest_first(without_false_rates(published[~rates], prices), prices),
            stipend_facts(self.stipends),
        )


def match_names(snapshot: dict[str, pd.DataFrame], home: Home) -> tuple[Dataset, dict[str, Any]]:
    tables = snapshot if permitted(AI_TRAIN) else {name: rows[~rows["no_training"]] for name, rows in snapshot.items()}
    partial = {name: partial_years(tables[name]) for name in ("institutions", "completions")}
    tables = tables | {name: tables[name][~tables[name]["year"].isin(years)] for name, years in partial.items()}
    institutions = newest_directory(tables["institutions"])
    completions = label_completions(renumbered(tables["completions"], institutions))
    graduate = newest_graduate(completions[completions["unitid"].isin(open_schools(institutions))])
    if graduate.empty:
        raise UserError("The store has no graduate schools. Crawl `ipeds` first: its directory and its completions.")
    schools = SchoolMatcher(
        index_schools(institutions, school_sizes(graduate), school_corrections(home, institutions.index.tolist()))
    )
    series = {*tables["cip_codes"]["cip"], *graduate["series"]}
    fields = FieldMatcher(index_fields(tables["cip_codes"], graduate, field_corrections(home, series)))

    reports = without_copies(tables["applications"])
    reports = reports.assign(admitted=reports["decision"].map({"accepted": 1.0, "rejected": 0.0}).astype(float))
    named = {
        "applications": without_floods(_with_ids(reports, "program", schools, fields)),
        "admission_rates": _with_ids(tables["admission_rates"], "field", schools, fields),
        "placements": _with_ids(tables["placements"], "field", schools, fields),
        "stipends": _with_ids(tables["stipends"], "field", schools, fields),
    }
    programmes = cross_listed(list_programmes(graduate), named["applications"], named["placements"])
    listed = institutions.loc[programmes["unitid"].unique()]
    facts = _with_ids(tables["programme_facts"].rename(columns={"unitid": "given_unitid"}), "field", schools, fields)
    named["programme_facts"] = with_programmes(facts, schools, listed, programmes).pipe(with_versions, graduate)
    outcomes = renumbered(tables["program_outcomes"], institutions, unless_it_has=["cip", "level"])
    dataset = Dataset(
        schools=listed,
        programmes=programmes,
        institutions=institutions,
        **named,
        salaries=tables["salaries"],
        ratings=tables["ratings"],
        school_statistics=_with_unitids(tables["school_statistics"], schools),
        completions=completions,
        program_outcomes=with_professional_masters(with_fields(outcomes, outcomes["cip"]), completions),
        cip_codes=tables["cip_codes"],
        events=renumbered(tables["events"], institutions),
        school_matcher=schools,
        field_matcher=fields,
    )
    figures = coverage(named)
    figures["copies"] = len(tables["applications"]) - len(reports)
    figures["gaps"] += [Gap.PARTIAL_YEAR(table=name, year=year) for name, years in partial.items() for year in years]
    if tables["cip_codes"].empty:
        figures["gaps"].append(Gap.CIP_LIST())
    return dataset, figures


def _with_ids(rows: pd.DataFrame, field_column: str, schools: SchoolMatcher, fields: FieldMatcher) -> pd.DataFrame:
    answers = pd.Series(schools.match_all(rows["school"].tolist()), rows.index, dtype=object)
    series = pd.Series(fields.match_all(rows[field_column].tolist()), rows.index, dtype="str")
    rows = rows.assign(
        unitid=pd.to_numeric(answers, errors="coerce").astype(float),
        foreign=answers == FOREIGN,
        field_text=rows[field_column],
    )
    return with_fields(rows, series).reset_index(drop=True)


def _with_unitids(statistics: pd.DataFrame, schools: SchoolMatcher) -> pd.DataFrame:
    """A published table lists each school once, so of two names that match one school only the surer is believed."""
    named = statistics[statistics["unitid"].isna() & statistics["school"].notna()]
    texts = named["school"] + (", " + named["state"]).fillna("")
    named = named.assign(
        unitid=pd.to_numeric(pd.Series(schools.match_all(texts), named.index, dtype=object), errors="coerce"),
        inexact=[schools.match_whole(school_key(name)) == NONE for name in named["school"]],
    )
    surest = named.groupby(["survey", "field", "year", "unitid"], dropna=False)["inexact"].transform("min")
    return statistics.assign(unitid=statistics["unitid"].fillna(named["unitid"][named["inexact"] == surest]))
