"""The matchers against the corpus's model-labelled answer keys, on the real directory."""

import pandas as pd
import pytest

from gradcrawl.home import Home
from gradcrawl.store.database import open_store
from ranking.data.dataset import match_names
from ranking.data.snapshot import read_snapshot
from tests.support import CORPUS, crawl

pytestmark = pytest.mark.corpus


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real-names")
    home = Home(folder / "home")
    crawl(home, "ipeds", CORPUS / "sources" / "ipeds")
    engine = open_store(home)
    dataset, _ = match_names(read_snapshot(engine), home)
    engine.dispose()
    return dataset


def marked(matcher, name):
    key = pd.read_csv(CORPUS / "reference" / name, dtype=str, keep_default_na=False)
    key["given"] = [str(answer or "none") for answer in matcher.match_all(key["text"])]
    return key.assign(right=[row.given in row.answer.split("|") for row in key.itertuples()])


def test_schools(real):
    key = marked(real.school_matcher, "school-names.csv")
    right = key.groupby("stratum")["right"].mean()
    assert right["common"] >= 0.97
    assert right["edulix"] == 1
    assert right["tail"] >= 0.88
    assert (~key["right"] & key["given"].str.isdecimal()).mean() <= 0.01


def test_fields(real):
    right = marked(real.field_matcher, "field-names.csv").groupby("stratum")["right"].mean()
    assert right["common"] >= 0.93
    assert right["tail"] >= 0.78


def test_the_best_known_mbas_are_listed_at_their_size(real):
    schools = real.school_matcher.match_all(["Booth", "Columbia", "MIT", "CMU", "NYU", "Wharton", "Stanford", "HBS"])
    granted = real.programmes.query("field == '52.02' and degree == 'mba'").set_index("unitid")["degrees"]
    assert (granted[schools] >= 300).all()
