"""College Scorecard's pay and debt, given to the programmes that they describe."""

import pandas as pd

from ranking.domain.programmes import PROGRAMME

BACHELORS, MASTERS, DOCTORAL, FIRST_PROFESSIONAL = 3, 5, 6, 7
FIGURES = {"earnings_1yr": "salary_1yr", "earnings_4yr": "salary_4yr", "debt": "debt"}
LEAST_BACHELORS_PROGRAMMES = 3
# Mostly analytics degrees, which pay far less than an MBA, though some schools file their MBA only here.
MANAGEMENT_SCIENCE = "52.13"


def graduate_outcomes(programmes: pd.DataFrame, outcomes: pd.DataFrame) -> pd.DataFrame:
    """Published medians, never averaged: where a field has several, the one with the most graduates is taken."""
    rows = outcomes.astype({"unitid": int}).sort_values("awards", ascending=False, kind="stable")
    branches = rows.groupby(["opeid6", "cip", "level"])["unitid"].transform("nunique")
    rows = rows.assign(pooled=branches > 1).merge(_levels(programmes, rows), on=["unitid", "field", "level"])
    rows = rows.sort_values("level", ascending=False, kind="stable").dropna(subset=list(FIGURES), how="all")
    analytics = (rows["degree"] == "mba") & (rows["cip"] == MANAGEMENT_SCIENCE)
    rows = rows[~analytics | analytics.groupby([rows[name] for name in PROGRAMME]).transform("all")]
    figures = rows.groupby(PROGRAMME)[[*FIGURES, "pooled"]].first().rename(columns=FIGURES).reindex(programmes.index)
    return figures.assign(pooled=figures["pooled"].eq(True))


def _levels(programmes: pd.DataFrame, outcomes: pd.DataFrame) -> pd.DataFrame:
    """The Scorecard levels that describe each programme.

    Schools file professional doctorates under either doctoral level. Where nothing is filed as first professional,
    the doctoral row covers both of a school's doctorates, and says little about one that is much the smaller.
    """
    rows = programmes.reset_index()
    places = pd.MultiIndex.from_frame(rows[["unitid", "field"]])
    filed_apart = places.isin(outcomes[outcomes["level"] == FIRST_PROFESSIONAL].set_index(["unitid", "field"]).index)
    professional, research = rows["degree"] == "doctorate", rows["degree"] == "phd"
    doctorates = rows[(professional & ~filed_apart) | research]
    largest = doctorates.groupby(["unitid", "field"])["degrees"].transform("max")
    return pd.concat(
        [
            rows[~professional & ~research].assign(level=MASTERS),
            doctorates[doctorates["degrees"] >= largest / 2].assign(level=DOCTORAL),
            rows[professional].assign(level=FIRST_PROFESSIONAL),
        ]
    )[[*PROGRAMME, "level"]]


def bachelors_pay(outcomes: pd.DataFrame) -> dict[str, dict[str, int]]:
    """By horizon and field, the median over schools of what a bachelor's graduate earns: the default present pay."""
    fields = outcomes[outcomes["level"] == BACHELORS].groupby("field")
    medians = {
        str(years): fields[column].median()[fields[column].count() >= LEAST_BACHELORS_PROGRAMMES]
        for years, column in ((1, "earnings_1yr"), (4, "earnings_4yr"))
    }
    return {years: pay.round().astype(int).to_dict() for years, pay in medians.items()}
