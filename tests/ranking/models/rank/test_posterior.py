"""Each weight of the published score does what it is there for, so setting one to 0 fails a test."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ranking.domain.programmes import TRACKS
from tests.ranking.frames import table
from tests.ranking.models.rank.world import COMPUTING, ECONOMICS, POETRY, make_world

FAVOURED = 7


@pytest.fixture(scope="module")
def world():
    """Poetry has no outcomes, and one school gets most of its applications."""
    world = make_world(60)
    reports = [{"unitid": FAVOURED if number % 2 else 1 + number // 2 % 60} for number in range(600)]
    reports = table("applications", reports).assign(field=POETRY, degree="masters", source="board")
    return replace(world, dataset=replace(world.dataset, applications=reports))


@pytest.fixture(scope="module")
def rankings(world, tmp_path_factory):
    return world.rank(tmp_path_factory.mktemp("build"))[0]


@pytest.mark.parametrize("aim", [(COMPUTING, "masters"), (ECONOMICS, "phd")])
def test_academic_standing_counts_on_the_professional_track(world, aim, tmp_path, monkeypatch):
    monkeypatch.setattr("ranking.models.rank.posterior.DEPARTMENT_SHARE", 0)  # which adds to the same part
    rankings = world.rank(tmp_path)[0]
    professional, academic = (rankings.of(*aim, track) for track in TRACKS)
    part = pd.Series(professional.parts["academic_standing"], professional.unitids)
    assert np.ptp(part) > 0.1
    assert part.corr(pd.Series(academic.score, academic.unitids)) > 0.99
    assert not academic.parts["academic_standing"].any()


def test_with_no_placements_the_most_sought_after_programme_leads(world, rankings):
    assert (world.truth["quality"] > world.truth.at[FAVOURED, "quality"]).sum() >= 5
    assert rankings.of(POETRY, "masters", "academic").unitids[0] == FAVOURED
