import random

import pytest

from gradcrawl.items import Batch
from gradcrawl.monitoring.alarms import Monitor
from tests.gradcrawl.toy_site import LIST, Listing, table, toy
from tests.support import stored


def test_a_file_that_shrinks_fails_until_the_operator_accepts_it(home, tmp_path):
    (file := tmp_path / "a.csv").write_text(table(40))
    toy("-a", f"source={file}")
    file.write_text(table(5))
    assert toy("-a", f"source={file}").fails_with("gave 5 applications, against 40")
    assert "Rows collapsed" in stored(home, "crawls")[-1]["error"]
    assert toy("-a", f"source={file}", "-a", "alarms=off").code == 0
    assert toy("-a", f"source={file}").code == 0


@pytest.mark.parametrize(("rows", "alarm"), [(8, "Rows collapsed"), (90, "A field collapsed")])
def test_a_table_that_changes_its_size_and_loses_a_field_sets_off_an_alarm(home, tmp_path, rows, alarm):
    (file := tmp_path / "a.csv").write_text(table(40))
    toy("-a", f"source={file}")
    file.write_text(table(rows, gpa=""))
    assert toy("-a", f"source={file}").fails_with(alarm)
    assert [row["gpa"] for row in stored(home, "applications")] == [3.5] * 40


def test_other_files_raise_no_alarm(tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "a.csv").write_text(table(40))
    toy("-a", f"source={folder}")
    (folder / "a.csv").unlink()
    (folder / "b.csv").write_text(table(12, gpa=""))
    assert toy("-a", f"source={folder}").code == 0


def test_a_download_whose_field_has_emptied_fails_each_time_and_stores_nothing(any_home, site):
    site["/a.csv"] = table(40)
    toy("-a", f"source={site.url}/a.csv")
    site["/a.csv"] = table(40, gpa="n/a")
    for _ in range(2):
        assert toy("-a", f"source={site.url}/a.csv").fails_with("`gpa` is filled in 0%")
    assert [row["gpa"] for row in stored(any_home, "applications")] == [3.5] * 40


def test_a_page_whose_field_has_emptied_is_not_stored(home, site):
    site[LIST] = listing = Listing(40, per_page=20)
    toy()
    listing.reports, listing.gpa = 60, ""
    assert toy().fails_with("`gpa` is filled in 0% of the applications from the site, against 100%")
    assert len(stored(home, "applications")) == 40


def test_a_listing_that_ends_far_sooner_than_before_fails(site):
    site[LIST] = listing = Listing(100, per_page=20)
    toy()
    listing.reports = 20
    assert toy().fails_with("gave 20 applications, against 100")
    assert toy("-a", "full=yes").fails_with("gave 20 applications, against 100")


def test_a_page_with_no_rows_fails_a_crawl_that_also_skipped_files(site):
    site[LIST] = listing = Listing(4)
    site[f"{LIST}a.csv"] = table(3)
    assert toy(spider="both").code == 0
    listing.broken[1] = "<div>A new layout</div>"
    assert toy(spider="both").fails_with("lists no records")


def test_chance_alone_raises_no_alarm():
    draw = random.Random(1)

    def monitored(share, rows, before):
        monitor = Monitor("the site", before)
        monitor.add(Batch("applications", {"gpa": [3.5 if draw.random() < share else None for _ in range(rows)]}, ""))
        monitor.check_fields()
        return monitor

    for _ in range(1000):
        share = draw.random()
        assert monitored(share, rows := draw.randint(1, 60), monitored(share, 200, None).counts()).rows.total() == rows
