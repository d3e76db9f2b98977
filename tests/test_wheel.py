"""The wheel works with no checkout beside it."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile

from tests.support import FIXTURES, ROOT

PACKAGES = ("gradcrawl", "spiders", "pipelines", "ranking")


def test_the_wheel_holds_every_file_and_runs_in_an_empty_folder(home, tmp_path):
    source, installed, empty = (tmp_path / name for name in ("source", "installed", "empty"))
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, source)
    make_wheel = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", make_wheel], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert files - set(wheel.namelist()) == set()
        wheel.extractall(installed)

    # Without its .pth files, this environment has the dependencies and not the checkout.
    (libraries := tmp_path / "libraries").mkdir()
    for entry in os.scandir(sysconfig.get_path("purelib")):
        if "gradranking" not in entry.name:
            (libraries / entry.name).symlink_to(entry.path)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    environment = home.environment() | {"PYTHONPATH": f"{installed}{os.pathsep}{libraries}"}
    empty.mkdir()

    def python(*arguments, code=0):
        command = [tmp_path / "venv" / "bin" / "python", *arguments]
        result = subprocess.run(command, cwd=empty, env=environment, capture_output=True, text=True)
        assert result.returncode == code, result.stderr
        return result.stdout + result.stderr

    assert str(installed) in python("-c", "import ranking; print(ranking.__file__)")
    assert "The store is empty" in python("-m", "ranking.build", code=1)
    told = python("-m", "ranking", "run")
    assert "Built 60 graduate schools" in told and "\n10  " in told
    assert "lca: read" in python("-m", "ranking", "crawl", "lca", "-a", f"source={FIXTURES / 'lca'}")
    assert list(empty.iterdir()) == []
