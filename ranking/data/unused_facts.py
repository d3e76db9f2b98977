"""Tells the operator which rows of their own tables of facts came to nothing."""

import numpy as np
import pandas as pd

from gradcrawl.sources.catalogue import copies_of
from ranking.data.dataset import Dataset
from ranking.data.facts import shown_facts
from ranking.data.published_facts import TABLES
from ranking.domain.notes import Note
from ranking.domain.programmes import PROGRAMME
from ranking.wording import Gap, Unused

MOST_NAMED = 3


def unused_facts(dataset: Dataset) -> list[Note]:
    """A build is served in public, so it names schools as the directory does, and never as they were typed."""
    stored, facts = dataset.programme_facts, dataset.facts
    published = [copy.values.get("publisher") for copy in copies_of(TABLES) if "publisher" in copy.values]
    own = stored[(stored["source"] == TABLES) & ~stored["publisher"].isin(published)]

    def among(rows: pd.DataFrame, *columns: str) -> np.ndarray:
        key = [*PROGRAMME, *columns]
        return own[key].merge(rows[key].drop_duplicates(), how="left", indicator=True)["_merge"].eq("both").to_numpy()

    if own.empty:
        return []
    reasons = {
        Unused.SCHOOL: own["unitid"].isna(),
        Unused.VERSION: own["other_version"],
        Unused.PROGRAMME: ~among(dataset.programmes),
        Unused.DISAGREE: ~among(facts, "name", "year"),
        Unused.OLDER: ~among(shown_facts(facts), "name", "year"),
    }
    first = np.select(list(reasons.values()), range(len(reasons)), -1)
    gaps = []
    for number, reason in enumerate(reasons):
        rows = own[first == number].drop_duplicates(["school", "field_text", "degree"])
        if len(rows):
            names = sorted(set(rows["unitid"].map(dataset.schools["name"]).dropna()))
            gaps.append(Gap.UNUSED_FACTS(count=len(rows), why=reason(), schools=tuple(names[:MOST_NAMED])))
    return gaps
