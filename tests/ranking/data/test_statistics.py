import json

import numpy as np
import pandas as pd

from ranking.data.statistics import Statistics


def statistics(*rows):
    frame = pd.DataFrame(rows, columns=["unitid", "survey", "field", "year", "measures"]).assign(source="ipeds")
    return Statistics(frame.assign(measures=frame["measures"].map(json.dumps)))


def test_the_newest_year_that_has_a_value_wins():
    found = statistics(
        (1, "F1A", None, 2021, {"F1H02": 5, "F1B02": 7}),
        (1, "F1A", None, 2023, {"F1H02": 6}),
        (2, "F1A", None, 2021, {}),
    )
    assert found.newest("F1H02").loc[1].to_dict() == {"year": 2023, "source": "ipeds", "survey": "F1A", "value": 6}
    assert found.values("F1B02").to_dict() == {1: 7}


def test_several_names_are_one_quantity_and_the_first_breaks_a_tie():
    found = statistics(
        (1, "F2", None, 2021, {"F2H02": 1}),
        (1, "F1A", None, 2021, {"F1H02": 2}),
        (2, "F1A", None, 2019, {"F1H02": 3}),
        (2, "F2", None, 2021, {"F2H02": 4}),
    )
    assert found.values("F1H02", "F2H02").to_dict() == {1: 2, 2: 4}


def test_a_group_is_never_taken_for_the_whole_school():
    found = statistics((1, "S_SIS", "20", 2021, {"SISTOTL": 40}), (np.nan, "S_SIS", None, 2021, {"SISTOTL": 9}))
    assert found.values("SISTOTL").empty
    assert found.values("SISTOTL", field="20").to_dict() == {1: 40}


def test_an_empty_store_has_no_values():
    assert statistics().values("F1H02").empty
