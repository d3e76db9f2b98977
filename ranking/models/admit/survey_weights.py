"""Bounds what survey answers can do to a chance.

Anyone can answer, and anyone can come back under a new cookie. So each bound holds both for one visitor and for one
day's answers, whoever sent them. An answer weighs a small share of the evidence that it joins.
"""

import pandas as pd

from ranking.domain.reports import RECENT_YEARS, SURVEY
from ranking.models.admit.training import frame_columns

WEIGHT_PER_VISITOR = 0.75  # in reports, since answers at many schools all bear on what those schools share
SHARE_OF_EVIDENCE = 1 / 200  # about half a point of chance
ASSUMED_REPORTS = 4  # what a model assumes with no reports is worth at least this many
PEERS_AT_SCHOOL = ["unitid", "kind"]


def report_weights(applications: pd.DataFrame) -> pd.Series:
    """1 for a crawled row, and less for a survey answer."""
    surveyed = applications["source"] == SURVEY
    weights = _weights(applications[surveyed], applications[~surveyed]) if surveyed.any() else pd.Series(dtype=float)
    return weights.reindex(applications.index, fill_value=1.0)


def _weights(answers: pd.DataFrame, crawled: pd.DataFrame) -> pd.Series:
    both = pd.concat([answers, crawled.dropna(subset="unitid")])
    columns = frame_columns(both)
    # Applicants graded on another scale have effects of their own, so their evidence is counted apart.
    both["kind"] = both.assign(scale=columns["scale"]).groupby(["field", "degree", "scale"], dropna=False).ngroup()
    answers, crawled = both.iloc[: len(answers)], both.iloc[len(answers) :]

    reports = ASSUMED_REPORTS + _recent_reports(answers, crawled) + _earlier_days(answers)
    evidence = [reports / answers.groupby(["unitid", "reported_on"])["source"].transform("size")]
    # Offers claimed on a score that almost no one has would bend that score's curve, for one kind or for all.
    scores = pd.DataFrame(columns["scores"], both.index).assign(any=0)
    for peers in (both["kind"], 0 * both["kind"]):
        as_extreme = ASSUMED_REPORTS + _as_extreme(scores, peers, answers.index)
        for sender in ("applicant", "reported_on"):
            evidence.append(as_extreme / as_extreme.groupby([answers[sender], peers[answers.index]]).rank("max"))
    weight = SHARE_OF_EVIDENCE * pd.concat(evidence, axis=1).min(axis=1)
    return weight / (weight.groupby(answers["applicant"]).transform("sum") / WEIGHT_PER_VISITOR).clip(lower=1)


def _recent_reports(answers: pd.DataFrame, crawled: pd.DataFrame) -> pd.Series:
    """Old reports count for little in the models, so they cannot hide an answer."""
    recent = crawled[crawled["year"] > crawled["year"].max() - RECENT_YEARS]
    counts = recent.groupby(PEERS_AT_SCHOOL).size().rename("reports")
    return answers[PEERS_AT_SCHOOL].join(counts, on=PEERS_AT_SCHOOL)["reports"].fillna(0)


def _earlier_days(answers: pd.DataFrame) -> pd.Series:
    """Days, since a thousand cookies can share one."""
    return answers.groupby(PEERS_AT_SCHOOL)["reported_on"].rank(method="dense") - 1


def _as_extreme(scores: pd.DataFrame, peers: pd.Series, answers: pd.Index) -> pd.Series:
    """How many of each answer's crawled peers lie at or beyond its most unusual score."""
    everyone, answered = scores.groupby(peers), scores.loc[answers].groupby(peers)
    beyond = [
        everyone.rank("max", ascending).loc[answers] - answered.rank("max", ascending) for ascending in (True, False)
    ]
    return pd.concat(beyond, axis=1).min(axis=1)
