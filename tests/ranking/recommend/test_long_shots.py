from types import SimpleNamespace

import numpy as np

from ranking.api import Profile
from ranking.recommend.long_shots import long_shots


def left_out(chance, low, reports):
    """For a weak applicant to a master's, whose least chance is 25%."""
    chance, reports = np.array(chance), np.array(reports)
    typical = SimpleNamespace(chance=np.full(len(chance), 0.9))
    scored = SimpleNamespace(
        profile=Profile(field="CS", gpa=2.8),
        estimates=SimpleNamespace(chance=chance, low=np.array(low), reports=reports, thin=reports < 5),
        candidates=SimpleNamespace(typical=lambda model: typical, aim=SimpleNamespace(degree="masters")),
    )
    return np.flatnonzero(long_shots(scored, np.ones(len(chance), dtype=bool))[0]).tolist()


def test_in_a_well_reported_field_a_rough_chance_is_judged_by_its_low_end():
    assert left_out([0.4] * 14, [0.1] * 13 + [0.3], [50] * 12 + [0, 0]) == [12]


def test_in_a_thinly_reported_field_it_is_taken_as_it_stands():
    assert left_out([0.4] * 13 + [0.2], [0.1] * 14, [50] + [0] * 13) == [13]


def test_the_likeliest_well_reported_schools_always_stay():
    known = np.linspace(0.01, 0.2, 12).tolist()
    assert left_out(known + [0.6] * 10, [0] * 12 + [0.3] * 10, [50] * 12 + [0] * 10) == list(range(7))


def test_no_school_is_hidden_when_every_chance_is_borrowed():
    assert left_out([0.05] * 30, [0.01] * 30, [0] * 30) == []
