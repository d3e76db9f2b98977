"""Lays out every programme and track as a document, with its features and its fold."""

import numpy as np
import pandas as pd

from ranking.data.dataset import Dataset
from ranking.data.frames import look_up, with_family
from ranking.domain.programmes import DEPARTMENT, PROGRAMME, TRACKS
from ranking.features.filling import scale
from ranking.features.links import link_features
from ranking.features.registry import FEATURES, GROUPS
from ranking.features.tables import Features
from ranking.models.rank.folds import FOLDS

QUERY = ["field", "degree", "track"]
ARTS = "50"


def feature_groups() -> dict[str, list[str]]:
    return {group: [name for name, one in FEATURES.items() if one.group == group] for group in GROUPS}


def make_examples(dataset: Dataset, features: Features, graph: pd.DataFrame, seed: int) -> pd.DataFrame:
    programmes = with_family(dataset.programmes[[*PROGRAMME, "degrees"]]).rename(columns={"degrees": "granted"})
    programmes = programmes.reset_index(drop=True)
    doctorates = programmes[programmes["degree"] == "phd"].set_index(DEPARTMENT)["granted"]
    programmes["doctorates"] = look_up(doctorates, programmes).fillna(0)
    programmes["reports"] = look_up(dataset.applications.groupby(PROGRAMME).size(), programmes).fillna(0)
    # Artists and performers train in studios and conservatories, which research and PhD hiring say nothing of.
    programmes["studio"] = (programmes["degree"] == "mfa") | (
        (programmes["family"] == ARTS) & (programmes["degree"] != "phd")
    )
    programmes["fold"] = programmes["unitid"].map(_folds(dataset.schools, seed))
    values = programmes[PROGRAMME].join(features.schools, on="unitid").join(features.programmes, on=PROGRAMME)
    values = values.drop(columns=PROGRAMME).join(scale(link_features(programmes, graph))).astype(np.float32)

    examples = programmes.join(values).merge(pd.DataFrame({"track": TRACKS}), how="cross")
    examples = examples.sort_values([*QUERY, "unitid"], ignore_index=True).copy()
    return examples.assign(
        academic_track=(examples["track"] == "academic").astype(np.float32) - 0.5,
        query=examples.groupby(QUERY).ngroup(),
    )


def _folds(schools: pd.DataFrame, seed: int) -> pd.Series:
    """Branches share a fold, as they share their figures. An OPEID's first six digits name the parent."""
    parents = schools["opeid"].str.zfill(8).str[:6].where(schools["opeid"].str.isdigit())
    codes, distinct = pd.factorize(parents.fillna(schools.index.to_series().astype(str) + "u"), sort=True)
    return pd.Series(np.random.default_rng(seed).permutation(len(distinct))[codes] % FOLDS, schools.index)
