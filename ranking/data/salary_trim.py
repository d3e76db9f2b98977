"""The salary trim, as a histogram."""

from typing import Any

import numpy as np
import pandas as pd

from gradcrawl.records.dollars import DOLLAR_YEAR, inflation_since

EDGES = list(range(0, 400_001, 10_000))  # higher salaries count in the last bar


def trim_histogram(salaries: pd.DataFrame) -> dict[str, Any]:
    inflation = {year: inflation_since(year) for year in salaries["year"].dropna().unique()}
    pay = (salaries["annual_salary"] * salaries["year"].map(inflation).fillna(1)).clip(upper=EDGES[-1])
    return {
        "dollar_year": DOLLAR_YEAR,
        "edges": EDGES,
        "counts": np.histogram(pay, EDGES)[0].tolist(),
        "trimmed": np.histogram(pay[salaries["outlier"]], EDGES)[0].tolist(),
    }
