"""What each programme teaches, by six-digit CIP code, and which of those codes count as STEM."""

import csv
from importlib.resources import files

import pandas as pd

from ranking.data.completions import list_programmes, newest_graduate
from ranking.domain.programmes import PROGRAMME


def speciality_mix(completions: pd.DataFrame, programmes: pd.DataFrame) -> pd.DataFrame:
    """Degrees by programme and code, the largest first."""
    graduate = newest_graduate(completions)
    # Listing each code as a field of its own keeps the rules on what counts as an MBA or MFA in one place.
    mix = list_programmes(graduate.assign(field=graduate["cip"])).rename(columns={"field": "cip"})
    mix["filed_under"] = mix["cip"].map(graduate.drop_duplicates("cip").set_index("cip")["field"])
    mix = mix.merge(programmes[[*PROGRAMME, "filed_under"]]).drop(columns="filed_under").astype({"degrees": int})
    mix["stem"] = is_stem(mix["cip"])
    return mix.sort_values("degrees", ascending=False, kind="stable")


def is_stem(codes: pd.Series) -> pd.Series:
    with files(__package__).joinpath("stem.csv").open(encoding="utf-8") as table:
        listed = {f"{row['series']}.{code}" for row in csv.DictReader(table) for code in row["codes"].split()}
    return codes.isin(listed) | (codes.str[:2] + ".all").isin(listed)


def stem_shares(mix: pd.DataFrame) -> pd.DataFrame:
    totals = mix.assign(stem=mix["degrees"] * mix["stem"]).groupby(PROGRAMME)[["stem", "degrees"]].sum()
    return (totals["stem"] / totals["degrees"]).to_frame("stem_share")
