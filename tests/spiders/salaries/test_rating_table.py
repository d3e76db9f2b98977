import pytest

from gradcrawl.errors import UserError
from tests.support import CANARY, CORPUS, FIXTURES
from tests.tables import read


def test_a_glued_rating_leaves_the_name_and_unrated_is_dropped():
    result = read("rating_table", FIXTURES / "rating_table/employers.csv")
    assert [(each["employer"], each["rating"], each["reviews"]) for each in result.records] == [
        ("Quill Systems", 4.4, 12500),
        ("Harbor Analytics", 3.25, 40),
        ("Alder State University", 4, 1310),
    ]


def test_a_table_without_its_optional_columns(tmp_path):
    (tmp_path / "ratings.csv").write_text("name,stars\nTotal,3.9/5\n")
    assert read("rating_table", tmp_path).records == [{"dataset": "ratings", "employer": "Total", "rating": 3.9}]


def test_single_reviews_give_each_employers_mean(tmp_path):
    (tmp_path / "reviews.csv").write_text("firm,overall_rating,pros\nA,5,x\nA,5,x\nB,3,x\nA,5,x\nA,1,x\nB,,x\n")
    result = read("rating_table", tmp_path)
    assert [(each["employer"], each["rating"], each["reviews"]) for each in result.records] == [
        ("A", 4, 4),
        ("B", 3, 1),
    ]
    assert result.read == 6


def test_a_scale_of_ten_is_refused(tmp_path):
    (tmp_path / "ratings.csv").write_text("name,rating\nA,8.5\nB,7\nC,4.9\n")
    with pytest.raises(UserError, match="scale of 1 to 5"):
        read("rating_table", tmp_path)


@pytest.mark.corpus
def test_real_files():
    real = read("rating_table", CORPUS / "sources/rating_table")
    assert real.read == 7207
    assert {each["rating"] for each in real.where(employer="Google")} == {4.4, 4.5}
    assert {each["rating"] for each in real.where(employer="Stanford University")} == {4.3, 4.2}
    assert real.where(employer="Vera Institute of Justice", rating=3.2)
    assert not CANARY.search(repr(real.records).encode())
