"""How much more than others each employer pays, for the same job in the same state."""

import numpy as np
import pandas as pd

from gradcrawl.records.dollars import inflation_since
from gradcrawl.records.people import UNDISCLOSED
from ranking.data.employers.hires import EMPLOYER
from ranking.data.employers.identity import NO_EMPLOYER, Identities
from ranking.data.employers.titles import academic_role, is_clinical, plain_title

PRIOR_SALARIES = 3  # a premium from few salaries is drawn towards none
MOST_REPORTS = 30  # that one summary counts for
CLINICAL_OCCUPATIONS = ("29-", "25-107")
ROUNDS = 20


def with_employers(rows: pd.DataFrame, identities: Identities) -> pd.DataFrame:
    rows = rows[~rows["employer"].str.match(NO_EMPLOYER) & (rows["employer"] != UNDISCLOSED)]
    codes, names = pd.factorize(rows["employer"])
    employers = pd.DataFrame([identities.of_name(name) for name in names], columns=EMPLOYER)
    employers = employers.astype({"employer_unitid": float}).iloc[codes].set_axis(rows.index)
    return rows.assign(spelling=rows["employer"], **employers)


def usable_salaries(salaries: pd.DataFrame, held: pd.Series, identities: Identities) -> pd.DataFrame:
    """Full-time salaries that were really offered, for the titles in `held`, with their employer and track."""
    offered = salaries["status"].fillna("certified") == "certified"
    rows = salaries[offered & ~salaries["outlier"] & (salaries["full_time"] != 0)]
    rows = rows.assign(role=rows["title"].map({title: plain_title(title) for title in rows["title"].unique()}))
    if wanted := {plain_title(title).removeprefix("senior ") for title in held.dropna().unique()}:
        rows = rows[rows["role"].astype("str").str.removeprefix("senior ").isin(wanted | {"postdoc"})]
    rows = with_employers(rows, identities)
    jobs = list(zip(rows["role"], rows["kind"] == "university", strict=True))
    tracks = {job: "academic" if academic_role(*job) else "professional" for job in set(jobs)}
    rows = rows.assign(track=pd.Series([tracks[job] for job in jobs], rows.index, dtype="str"))
    # A professor who is a surgeon is paid as a surgeon.
    academic = rows[rows["track"] == "academic"]
    clinical = academic["title"].map(is_clinical).astype(bool)
    clinical |= academic["occupation"].str.startswith(CLINICAL_OCCUPATIONS)
    return rows.drop(academic.index[clinical])


def pay_premiums(salaries: pd.DataFrame) -> pd.DataFrame:
    """By employer: its effect in log(pay) = job + state + employer, fitted by turns, and the salaries behind it.

    Each source has its own job effects, since a filing's wage and a self-report differ for the same title.
    """
    pay = np.log(salaries["annual_salary"] * salaries["year"].map(inflation_since).astype(float)).to_numpy()
    weights = salaries["reports"].fillna(1).clip(upper=MOST_REPORTS).to_numpy()
    employers, keys = pd.factorize(salaries["employer"])
    factors = [
        (salaries.groupby(["dataset", "role"], dropna=False).ngroup().to_numpy(), 0),
        (pd.factorize(salaries["state"], use_na_sentinel=False)[0], 10 * PRIOR_SALARIES),
        (employers, PRIOR_SALARIES),
    ]
    effects = [np.zeros(codes.max(initial=-1) + 1) for codes, _ in factors]
    for _ in range(ROUNDS):
        for effect, (codes, prior) in zip(effects, factors, strict=True):
            pay = pay + effect[codes]
            effect[:] = np.bincount(codes, weights * pay) / (np.bincount(codes, weights) + prior)
            pay = pay - effect[codes]
    return pd.DataFrame({"premium": effects[-1], "salaries": np.bincount(employers, weights)}, keys)
