import numpy as np
import pandas as pd
import pytest

from ranking.data.price_levels import price_levels


def test_a_metropolitan_area_comes_before_its_state_and_a_territory_has_no_level():
    schools = pd.DataFrame({"cbsa": [41860.0, np.nan, 41980.0], "state": ["CA", "CA", "PR"]})
    assert price_levels(schools).tolist() == pytest.approx([1.156, 1.126, np.nan], nan_ok=True)
