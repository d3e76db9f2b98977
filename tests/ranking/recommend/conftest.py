import shutil

import pandas as pd
import pytest

from gradcrawl.home import Home
from ranking.api import GradRanking
from ranking.artifacts.catalog import read_columns
from ranking.artifacts.folder import latest_build
from ranking.stages.catalog import write_columns


@pytest.fixture(scope="session")
def api(sample_home):
    return GradRanking.open(sample_home)


@pytest.fixture
def edited(sample_home, home):
    """Opens a copy of the sample's build, in the test's own home, after changing one school's rows in the catalog."""
    shutil.copytree(sample_home.sample.builds, home.sample.builds)

    def edit(table, unitid, **values):
        path = latest_build(home.sample).path / "catalog" / f"{table}.npz"
        rows = pd.DataFrame(read_columns(path))
        for name, value in values.items():
            rows.loc[rows["unitid"] == unitid, name] = value
        write_columns(rows, path)
        return GradRanking.open(Home(home.path))

    return edit
