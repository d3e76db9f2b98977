"""A crawl that is killed before any one of its writes or commits loses nothing."""

import signal

from gradcrawl.store.status import CrawlState, store_status, stored_rows
from tests.gradcrawl.toy_site import LIST, Listing, table, toy
from tests.support import copy_of, crawl, stored


def killed_at(step):
    return "-s", 'EXTENSIONS={"tests.gradcrawl.toy_spiders.Killer": 0}', "-s", f"KILL_AT={step}"


def steps_survived(run, check):
    """Kills a crawl at each step in turn, with a check after each, until one has too few steps to be killed."""
    step = 1
    while (ended := run(*killed_at(step))).code == -signal.SIGKILL:
        check()
        step += 1
    assert ended.code == 0, ended.told
    return step - 1


def salaries(home):
    return sorted(map(repr, stored_rows(home, "salaries")))


def test_salaries_and_their_outlier_flags_are_stored_all_or_nothing(home, tmp_path):
    def write(path, pay):
        path.write_text("employer,title,salary\n" + "".join(f"Hexwell,Analyst,{each}\n" for each in pay))
        return path

    crawl(home, "salary_table", write(tmp_path / "earlier.csv", [80_000] * 7 + [120_000]))
    (files := tmp_path / "files").mkdir()
    write(files / "a.csv", range(121_000, 121_006))
    write(files / "b.csv", [500_000])
    crawl(calm := copy_of(home, tmp_path / "calm"), "salary_table", files)
    assert [row["annual_salary"] for row in stored(calm, "salaries") if row["outlier"]] == [500_000]
    before = salaries(home)

    def nothing_changed():
        assert salaries(home) == before

    assert steps_survived(lambda *kill: crawl(home, "salary_table", files, *kill, check=False), nothing_changed) >= 8
    assert salaries(home) == salaries(calm)


def test_files_are_stored_all_or_nothing_and_the_crawl_shows_as_unfinished(any_home, tmp_path):
    (files := tmp_path / "files").mkdir()
    (files / "a.csv").write_text(table(1))
    toy("-a", f"source={files}")
    for rows, name in enumerate("bc", 2):
        (files / f"{name}.csv").write_text(table(rows))
    states = []

    def nothing_changed():
        status = store_status(any_home)
        states.append(status["sources"]["toy"]["state"])
        assert status["tables"]["applications"] == 1

    assert steps_survived(lambda *kill: toy("-a", f"source={files}", *kill), nothing_changed) >= 8
    assert set(states[3:]) == {CrawlState.UNFINISHED}  # the first steps check the key and put the crawl on record
    assert len(stored(any_home, "applications")) == 3


def test_a_listing_is_left_with_no_gap_and_no_duplicate_as_new_reports_arrive(home, site):
    site[LIST] = listing = Listing(60, per_page=5)
    toy("-a", "most=1")
    for step in range(1, 13):  # the crawl's start, and every step of its first pages
        listing.reports += step % 4 * 3
        assert toy(*killed_at(step)).code == -signal.SIGKILL
    assert toy().code == 0
    reports = sorted(int(row["school"].split()[1]) for row in stored(home, "applications"))
    assert reports == list(range(1, listing.reports + 1))
