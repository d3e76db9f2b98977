import pandas as pd
import pytest

from gradcrawl.errors import UserError
from ranking.artifacts.catalog import Catalog
from ranking.artifacts.folder import serving_build
from ranking.data.catalog.closed import OVERRIDE_FILE, closed_programmes


@pytest.fixture
def closed_with(sample_home, home):
    folder = serving_build(sample_home).path
    programmes = pd.DataFrame(Catalog(folder).programmes).set_index(["unitid", "field", "degree"])
    programmes["service_school"] = programmes.index.get_level_values("unitid") == 990002
    no_reports = pd.DataFrame(columns=["unitid", "field", "degree"])

    def closed(text):
        home.path.mkdir(exist_ok=True)
        (home.path / OVERRIDE_FILE).write_text(text.format(name=Catalog(folder).schools["name"][0]))
        return closed_programmes(programmes, no_reports, home, folder)

    return closed


def test_the_operators_file_has_the_last_word(closed_with):
    closed = closed_with("School,Field,Degree,Open\n{name},computer science,MS,no\n990002,11.07,,Yes\n")
    assert closed[990001, "11.07", "masters"]
    assert not closed[990002, "11.07", "masters"]


@pytest.mark.parametrize(("row", "words"), [("{name},CS,maybe", "yes or no"), ("Nowhere,CS,no", "no programme")])
def test_a_bad_row_is_named(closed_with, row, words):
    with pytest.raises(UserError, match=f"line 2.*{words}"):
        closed_with(f"school,field,open\n{row}\n")
