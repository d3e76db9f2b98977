import re
import shutil

import pandas as pd

from ranking.artifacts.files import write_files
from ranking.artifacts.folder import Build, latest_build
from ranking.artifacts.rankings import ranking_file
from ranking.reports.build_report import write_report
from ranking.reports.changes import largest_moves


def test_the_report_is_whole_and_needs_no_other_file(sample_home):
    page = latest_build(sample_home.sample).report.read_text()
    for part in (
        "Data coverage",
        "Held-out applicants",
        "nDCG@10",
        "importance",
        "Professional track",
        "Trimmed",
        "fictional",
    ):
        assert part in page
    assert re.findall(r'href="#(\w+)"', page) == re.findall(r'<h2 id="(\w+)"', page) != []
    assert not re.search(r"<script|<link|src=|url\(", page)


def test_it_names_what_moved_and_keeps_names_as_text(sample_home, tmp_path):
    previous = latest_build(sample_home.sample)
    build = Build(shutil.copytree(previous.path, tmp_path / "build"))
    assert largest_moves(build, previous) == []

    table, schools = (pd.read_parquet(build.path / name) for name in (ranking_file("lambdamart"), "schools.parquet"))
    table.iloc[[0, 9]] = table.iloc[[9, 0]]
    write_files(
        build.path,
        {ranking_file("lambdamart"): table, "schools.parquet": schools.assign(name="<script>alert(1)</script>")},
    )
    assert [(move.before, move.now) for move in largest_moves(build, previous)] == [(10, 1), (1, 10)]
    write_report(build, previous)
    assert "&lt;script&gt;" in build.report.read_text() and "<script" not in build.report.read_text()
