import pandas as pd
import pytest

from gradcrawl.errors import UserError
from ranking.artifacts.folder import serving_build
from ranking.artifacts.loaded import LoadedBuild
from ranking.data.catalog.closed import OVERRIDE_FILE, with_overrides


@pytest.fixture
def closed_with(sample_home, home):
    loaded = LoadedBuild(serving_build(sample_home))
    programmes = pd.DataFrame(loaded.programmes).set_index(["unitid", "field", "degree"])
    by_rule = pd.Series(programmes.index.get_level_values("unitid") == 990002, programmes.index)

    def closed(text):
        home.path.mkdir(exist_ok=True)
        (home.path / OVERRIDE_FILE).write_text(text.format(name=loaded.schools["name"][0]))
        return with_overrides(by_rule, home, loaded.school_matcher, loaded.field_matcher)

    return closed


def test_the_operators_file_has_the_last_word(closed_with):
    closed = closed_with("School,Field,Degree,Open\n{name},computer science,MS,no\n990002,11.07,,Yes\n")
    assert closed[990001, "11.07", "masters"]
    assert not closed[990002, "11.07", "masters"]


@pytest.mark.parametrize(("row", "words"), [("{name},CS,maybe", "yes or no"), ("Nowhere,CS,no", "no programme")])
def test_a_bad_row_is_named(closed_with, row, words):
    with pytest.raises(UserError, match=f"line 2.*{words}"):
        closed_with(f"school,field,open\n{row}\n")
