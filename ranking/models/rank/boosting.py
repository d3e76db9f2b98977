"""What the LightGBM rankers share."""

from typing import Any

import numpy as np
import pandas as pd

# One thread gives the same trees on every machine.
DETERMINISTIC: dict[str, Any] = {
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "max_bin": 63,
    "verbosity": -1,
}


def matrix(rows: pd.DataFrame, features: list[str]) -> np.ndarray:
    return np.ascontiguousarray(rows[features].to_numpy(np.float32))
