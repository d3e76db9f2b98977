"""Each employer's percentile in one track, from 0 to 1: the mean of its salary and rating percentiles."""

import pandas as pd

from ranking.data.employers.pay import PRIOR_SALARIES, pay_premiums

PRIOR_REVIEWS = 100
ASSUMED_REVIEWS = 25  # behind a rating that gives no count


def rate_track(
    hires: pd.DataFrame, salaries: pd.DataFrame, ratings: pd.DataFrame, faculty_pay: pd.Series
) -> pd.DataFrame:
    """A rating of few reviews is drawn towards the salary percentile, so a missing one neither helps nor hurts."""
    table = pd.concat(
        [
            hires.groupby("employer")["count"].sum().rename("hires"),
            pay_premiums(salaries),
            faculty_pay.rename("faculty_pay"),
        ],
        axis=1,
    ).fillna({"hires": 0, "salaries": 0})
    reviews = ratings["reviews"].fillna(ASSUMED_REVIEWS).clip(lower=1)
    totals = pd.DataFrame({"reviews": reviews, "stars": reviews * ratings["rating"]}).groupby(ratings["employer"]).sum()
    stars = totals["stars"] / totals["reviews"]
    table = table.assign(rating=stars.reindex(table.index))
    trust = (totals["reviews"] / (totals["reviews"] + PRIOR_REVIEWS)).reindex(table.index).fillna(0)

    size = 1 + table["hires"]
    # Employers lie so close together that a slight premium from two salaries would be a long way up or down.
    sureness = table["salaries"] / (table["salaries"] + PRIOR_SALARIES)
    salary_percentile = _percentile(table["faculty_pay"], size).fillna(
        0.5 + sureness * (_percentile(table["premium"], size) - 0.5)
    )
    expected = salary_percentile.fillna(0.5)
    # Among all rated employers: the few rated universities are famous ones, among which a good rating would look poor.
    rating_percentile = _percentile(stars, totals["reviews"].clip(upper=PRIOR_REVIEWS)).reindex(table.index)
    percentile = expected + (trust * (rating_percentile - expected)).fillna(0) / 2
    known = salary_percentile.notna() | rating_percentile.notna()
    return table.assign(
        salary_percentile=salary_percentile, rating_percentile=rating_percentile, percentile=percentile.where(known)
    )


def _percentile(values: pd.Series, size: pd.Series) -> pd.Series:
    """The share of `size` that is at employers with a lower value. Ties count as half."""
    at_value = size.groupby(values).sum()
    return values.map((at_value.cumsum() - at_value / 2) / at_value.sum()).astype(float)
