"""Hands PP-Rank's verdict to the spiders that work school by school."""

import numpy as np
import pandas as pd
from sqlalchemy import Engine

from gradcrawl.store.locks import advisory_lock
from gradcrawl.store.schema import crawl_priorities
from ranking.artifacts.rankings import Rankings
from ranking.data.dataset import Dataset
from ranking.domain.programmes import TRACKS


def school_priorities(dataset: Dataset, rankings: Rankings) -> pd.DataFrame:
    """A school's priority is its percentile by predicted popularity, over all its programmes."""
    unitids = dataset.schools.index
    totals = np.zeros(len(unitids))
    for field, degree in dataset.programmes[["field", "degree"]].drop_duplicates().itertuples(index=False):
        ranking = rankings.of(field, degree, TRACKS[0], "pprank")
        totals[unitids.get_indexer(ranking.unitids)] += ranking.score**2  # leading one beats trailing many
    known = pd.concat([dataset.applications["unitid"], dataset.placements["unitid"]])
    return dataset.schools[["name"]].assign(
        unitid=unitids, priority=pd.Series(totals, unitids).rank(pct=True), has_data=unitids.isin(known)
    )


def write_priorities(engine: Engine, priorities: pd.DataFrame) -> None:
    with engine.begin() as connection:
        advisory_lock(connection, "priorities")
        connection.execute(crawl_priorities.delete())
        connection.execute(crawl_priorities.insert(), priorities.to_dict("records"))
