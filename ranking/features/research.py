"""Which of NSF's research areas each field belongs to."""

import pandas as pd

# Each area's CIP families and series. A series that is listed wins over its family.
_CODES = {
    "computing": "11 30.70 30.71",
    "geosciences": "40.04 40.06",
    "life": "01 03 26 51 30.19 31.05",
    "mathematics": "27",
    "physical": "40",
    "psychology": "42",
    "social": "45 05 43 44.05",
    "engineering": "14 15",
    "non_science": "04 09 13 16 22 23 24 25 38 39 44 50 52 54",
}
AREAS = list(_CODES)
_AREA_OF = {code: area for area, codes in _CODES.items() for code in codes.split()}


def area_of(fields: pd.Series) -> pd.Series:
    return fields.map(_AREA_OF).fillna(fields.str[:2].map(_AREA_OF))
