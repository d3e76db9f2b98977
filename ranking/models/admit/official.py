"""Fits the correction to programmes' own admission rates."""

from dataclasses import fields
from datetime import date

import numpy as np
import pandas as pd

from ranking.domain.columns import Columns
from ranking.domain.programmes import PROGRAMME
from ranking.models.admit import terms
from ranking.models.admit.correction import Evidence, shift_columns, shift_of
from ranking.models.admit.default import YEARS_THIS_DECADE, DefaultModel, logit_of
from ranking.models.admit.design import Design
from ranking.models.admit.effects import Effects, keys_of
from ranking.models.admit.training import frame_columns

# The average school's rate in professions whose applicants never report, and which admit far fewer than the fields that
# they would borrow from. Medicine's is from US News's survey for 2020; the others are rougher, from applicants' guides.
NATIONAL_RATES = {"51.12": 0.065, "51.04": 0.13, "01.80": 0.12}  # medicine, dentistry, veterinary medicine
UNDATED_AGE = 6  # years
UNSTATED_APPLICANTS = 150
YEARS_OF_MEMORY = 1.5
# In logits: one cycle's departure from the next, and the further drift of each year.
YEARLY_SPREAD, YEARLY_DRIFT = 0.12, 0.06


def official_rates(rates: pd.DataFrame, programmes: pd.DataFrame) -> pd.DataFrame:
    """One row a programme: its newest `official_rate` and `official_year`, and a `logit` with its `official_spread`."""
    rates = _for_research_doctorates(rates.dropna(subset=[*PROGRAMME, "rate"]), programmes)
    now = rates["year"].max() if rates["year"].notna().any() else date.today().year
    age = (now - rates["year"]).fillna(UNDATED_AGE)
    applied = rates["applied"].where(rates["applied"] > 0, UNSTATED_APPLICANTS)
    rate = (rates["rate"] * applied + 0.5) / (applied + 1)
    weight = np.exp(-age / YEARS_OF_MEMORY)
    rates = rates.assign(
        age=age,
        weight=weight,
        weighted=weight * logit_of(rate),
        variance=1 / (applied * rate * (1 - rate)) + YEARLY_SPREAD**2 + YEARLY_DRIFT**2 * age,
    )
    grouped = rates.sort_values("age", kind="stable").groupby(PROGRAMME)
    newest = grouped.first(skipna=False)
    return pd.DataFrame(
        {
            "official_rate": newest["rate"],
            "official_year": newest["year"],
            "official_spread": np.sqrt(newest["variance"]),
            "logit": grouped["weighted"].sum() / grouped["weight"].sum(),
        }
    ).reset_index()


def usual_applicants(programmes: pd.DataFrame, model: DefaultModel) -> Columns:
    """For each programme, an applicant for the coming season of whom nothing is known, beside any official figures."""
    complete = model.complete(frame_columns(programmes))
    figures = {name: programmes[name].to_numpy(float) for name in ("logit", "official_spread") if name in programmes}
    return shift_columns(complete, model.response(complete)) | figures


def fit_shift(usual: Columns) -> Effects:
    design = Design.of(terms.SHIFT, usual)
    gaps = usual["logit"] - usual["reported"] - usual["national"]
    return design.effects(design.least_squares(gaps, usual["official_spread"]))


def with_national_rates(
    shift: Effects, model: DefaultModel, programmes: pd.DataFrame, official: pd.DataFrame
) -> Effects:
    """Centres each field of `NATIONAL_RATES` on its rate, until the store has official rates of its own there."""
    doctorates, stated = (
        programmes[programmes["degree"] == "doctorate"],
        official["field"][official["degree"] == "doctorate"],
    )
    listed = doctorates[doctorates["field"].isin(NATIONAL_RATES) & ~doctorates["field"].isin(stated)]
    usual = usual_applicants(listed, model)
    gaps = logit_of(listed["field"].map(NATIONAL_RATES).to_numpy(float)) - usual["reported"] - shift_of(shift, usual)
    term = "degree field"
    means = pd.DataFrame(gaps).groupby(keys_of(term, usual)).median()
    return shift.with_term(term, means.index.to_numpy(np.uint64), means.to_numpy())


def evidence_table(decided: pd.DataFrame, official: pd.DataFrame, newest: int, recent_since: int) -> Effects:
    """The columns of `correction.Evidence`, by programme."""
    counts = decided.assign(
        reports=1,
        recent_reports=decided["year"] >= recent_since,
        worth=decided["weight"] * np.exp(np.minimum(decided["year"] - newest, 0) / YEARS_THIS_DECADE),
    )
    table = counts.groupby(PROGRAMME)[["reports", "recent_reports", "worth"]].sum()
    table = table.join(official.set_index(PROGRAMME), how="outer").reset_index()
    columns, names = frame_columns(table[PROGRAMME]), [each.name for each in fields(Evidence)]
    by_field = table["worth"].groupby(keys_of("field degree", columns)).sum().to_frame("field_worth")
    of_programmes, of_fields = (
        each.reindex(columns=names).astype(float).fillna(0).to_numpy() for each in (table, by_field)
    )
    effects = Effects.of([terms.PROGRAMME_TERM], keys_of(terms.PROGRAMME_TERM, columns), of_programmes)
    return effects.with_term("field degree", by_field.index.to_numpy(np.uint64), of_fields)


def _for_research_doctorates(rates: pd.DataFrame, programmes: pd.DataFrame) -> pd.DataFrame:
    """A rate for "doctorates" covers the PhD too, in fields where many doctorates are PhDs: education, but not law."""
    granted = (
        programmes.pivot_table("degrees", "field", "degree", "sum").reindex(columns=["phd", "doctorate"]).fillna(0)
    )
    research = granted.index[granted["phd"] > granted["doctorate"] / 2]
    shared = rates[(rates["degree"] == "doctorate") & rates["field"].isin(research)].assign(degree="phd")
    stated = pd.MultiIndex.from_frame(shared[PROGRAMME]).isin(pd.MultiIndex.from_frame(rates[PROGRAMME]))
    return pd.concat([rates, shared[~stated]], ignore_index=True)
