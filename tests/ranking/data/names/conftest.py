import pytest

from gradcrawl.home import Home
from ranking.data.names.fields import FieldMatcher
from ranking.data.names.schools import SchoolMatcher
from tests.ranking.data.names.world import matched


@pytest.fixture(scope="session")
def names_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    matched(Home(folder / "home"), folder)
    return folder


@pytest.fixture(scope="session")
def schools(names_folder):
    return SchoolMatcher.load(names_folder)


@pytest.fixture(scope="session")
def fields(names_folder):
    return FieldMatcher.load(names_folder)
