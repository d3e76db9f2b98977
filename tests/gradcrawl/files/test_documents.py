import os
import threading

import pytest

from gradcrawl.errors import UserError
from gradcrawl.files.documents import find_documents
from tests.tables import zipped

CSV = (".csv", ".txt")


def names(source):
    return [document.name for document in find_documents(source, CSV)]


def test_subfolders_are_searched_and_clutter_is_left(tmp_path):
    clutter = ["__MACOSX/data/._t.csv", "data/~$t.csv", "README.txt", "data/.hidden.csv", "logo.png"]
    (tmp_path / "all.ZIP").write_bytes(zipped({"./data/T.CSV": "a", **dict.fromkeys(clutter, "")}))
    (tmp_path / "LICENSE.txt").touch()
    assert names(tmp_path) == ["all.ZIP/./data/T.CSV"]


def test_a_named_file_may_have_any_suffix(tmp_path):
    (tmp_path / "export.dat").write_text("a")
    (tmp_path / "download").write_bytes(zipped({"t.csv": "a"}))
    assert names(tmp_path / "export.dat") + names(tmp_path / "download") == ["export.dat", "download/t.csv"]
    with pytest.raises(UserError, match=r"holds no \.csv, \.txt file"):
        names(tmp_path)


def test_a_pipe_can_be_read_twice(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_text, args=["a"], daemon=True).start()
    (document,) = find_documents(tmp_path / "pipe", CSV)
    assert document.read_bytes() == document.read_bytes() == b"a"


@pytest.mark.parametrize("cut", [slice(-30, None), slice(40, 44)], ids=["the end", "a member"])
def test_a_damaged_zip(tmp_path, cut):
    content = bytearray(zipped({"t.csv": str(list(range(100)))}))
    content[cut] = b"\xff" * 4
    (tmp_path / "t.zip").write_bytes(content)
    with pytest.raises(UserError, match="is damaged or incomplete"):
        find_documents(tmp_path, CSV)[0].read_bytes()


def test_a_missing_source(tmp_path):
    with pytest.raises(UserError, match="does not exist"):
        names(tmp_path / "nothing")
