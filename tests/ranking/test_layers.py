import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT


def test_the_linter_refuses_an_import_against_the_layers_and_a_cycle_inside_one(tmp_path):
    for package in ("gradcrawl", "spiders", "pipelines", "ranking"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "ranking/data/upwards.py").write_text("import ranking.models.rank.base")
    (tmp_path / "ranking/data/names/around.py").write_text("import ranking.data.dataset")
    linter = subprocess.run(
        [Path(sys.executable).with_name("lint-imports")], cwd=tmp_path, capture_output=True, text=True
    )
    assert linter.returncode == 1
    assert "2 broken" in linter.stdout
