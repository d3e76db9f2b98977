"""Summarises each programme's reports for `reports.Reports`. A date or a score is shown only for five or more."""

import numpy as np
import pandas as pd

from ranking.artifacts.reports import CYCLE_START, OUTCOMES, TIMED
from ranking.domain.columns import Columns
from ranking.domain.programmes import PROGRAMME
from ranking.domain.reports import FEWEST_PEOPLE
from ranking.domain.scales import A_PLUS, TESTS
from ranking.models.admit import terms
from ranking.models.admit.effects import Effects, keys_of
from ranking.models.admit.training import frame_columns

# Scores and calendars move over the years, so a programme with this many newer reports drops the older ones.
ENOUGH_RECENT = 10


def summarize(
    applications: pd.DataFrame, decided: pd.DataFrame, reports: Columns, recent_since: int
) -> dict[str, np.ndarray]:
    """`reports` holds the columns of `decided`."""
    decided = decided.assign(programme=keys_of(terms.PROGRAMME_TERM, reports), aim=keys_of("field degree", reports))
    scores = pd.DataFrame(reports["scores"][:, : len(TESTS)], columns=list(TESTS))
    return (
        _funding(decided[decided["admitted"] == 1]).arrays("funding")
        | _calendar(applications, recent_since).arrays("calendar")
        | _bands(decided, scores, recent_since).arrays("bands")
    )


def _funding(offers: pd.DataFrame) -> Effects:
    flags = pd.DataFrame(
        {"funded": offers["funded"] == 1, "unfunded": offers["funded"] == 0, "unstated": offers["funded"].isna()}
    )
    by_aim = flags.groupby(offers["aim"]).sum()
    lean = (by_aim["funded"] + 1) / (by_aim["funded"] + by_aim["unfunded"] + 2) - 0.5
    table = pd.concat([flags.groupby(offers["programme"]).sum().assign(usual=0), lean.to_frame("usual")]).fillna(0)
    effects = Effects.of([terms.PROGRAMME_TERM, "field degree"], table.index.to_numpy(np.uint64), table.to_numpy(float))
    return effects.plus([0, 0, 0, 0.5])


def _calendar(applications: pd.DataFrame, recent_since: int) -> Effects:
    autumn = applications["season"].fillna("fall") == "fall"
    dated = applications.loc[
        autumn & applications["decision"].isin(TIMED), [*PROGRAMME, "decision", "decided_on", "applicant"]
    ]
    dated = dated.dropna(subset=[*PROGRAMME, "decided_on"])
    day = pd.to_datetime(dated["decided_on"])
    dated = dated.assign(
        programme=keys_of(terms.PROGRAMME_TERM, frame_columns(dated[PROGRAMME])),
        year=day.dt.year,
        month=day.dt.month,
        days=(day.dt.day_of_year - CYCLE_START.timetuple().tm_yday + 1) % 365,
    )
    parts = []
    for decision in TIMED:
        shown = _showable(_one_period(dated[dated["decision"] == decision], recent_since))
        months = shown.groupby(["programme", "month"]).size().unstack().reindex(columns=range(1, 13))
        parts += [_quantiles(shown, "days", [0.1, 0.5, 0.9]).round(), months]
    return _by_programme(parts)


def _bands(decided: pd.DataFrame, scores: pd.DataFrame, recent_since: int) -> Effects:
    # A bare total says nothing certain of either section.
    bare = decided["gre_verbal"].isna() | decided["gre_quant"].isna()
    scores.loc[bare & scores["gre_verbal"].notna() & scores["gre_quant"].notna(), ["gre_verbal", "gre_quant"]] = np.nan
    scores.loc[decided["gpa_scale"] > A_PLUS, "gpa"] = np.nan  # a converted grade is good enough for a model only
    table = decided[["programme", "year", "applicant", "decision"]].join(scores)
    parts = []
    for score in TESTS:
        period = _one_period(table[table[score].notna()], recent_since)
        for decision in OUTCOMES:
            shown = _showable(period[period["decision"] == decision])
            parts += [shown.groupby("programme").size(), _quantiles(shown, score, [0.25, 0.5, 0.75])]
    return _by_programme(parts)


def _one_period(rows: pd.DataFrame, recent_since: int) -> pd.DataFrame:
    """A programme's recent rows if each decision has enough, or else all, so that decisions can be compared."""
    recent = rows["year"] >= recent_since
    counts = recent.groupby([rows["programme"], rows["decision"]]).transform("sum")
    return rows[recent | (counts.groupby(rows["programme"]).transform("min") < ENOUGH_RECENT)]


def _showable(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[rows["applicant"].isna() | ~rows.duplicated(["programme", "applicant"])]
    return rows[rows.groupby("programme")["programme"].transform("size") >= FEWEST_PEOPLE]


def _quantiles(rows: pd.DataFrame, column: str, shares: list[float]) -> pd.DataFrame:
    return rows.groupby("programme")[column].quantile(np.array(shares)).unstack().reindex(columns=shares)


def _by_programme(parts: list[pd.DataFrame]) -> Effects:
    keys = np.unique(np.concatenate([part.index.to_numpy(np.uint64) for part in parts]))
    return Effects.of(
        [terms.PROGRAMME_TERM], keys, np.column_stack([part.reindex(keys).fillna(0).to_numpy(float) for part in parts])
    )
