import pytest

from gradcrawl.errors import UserError
from gradcrawl.store import secret_check
from tests.support import record

RATINGS = [{"employer": "Hexwell", "rating": 4}]


@pytest.mark.parametrize("key", ["", " \n", "0" * 31, "0" * 65])
def test_a_new_store_refuses_an_unsound_key_and_takes_the_next(home, key):
    home.path.mkdir()
    home.key_file.write_text(key)
    with pytest.raises(UserError, match=r"secret\.key has \d+ characters, and needs 32 to 64"):
        record(home, "ratings", RATINGS)
    home.key_file.unlink()
    assert record(home, "ratings", RATINGS).stored == 1


def test_a_store_that_was_written_under_an_empty_key_goes_on_with_it(home, monkeypatch):
    home.path.mkdir()
    home.key_file.write_text("")
    with monkeypatch.context() as released:
        released.setattr(secret_check, "SHORTEST_KEY", 0)
        record(home, "ratings", RATINGS)
    assert record(home, "ratings", RATINGS).unchanged == 1
