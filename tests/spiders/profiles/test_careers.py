import pytest

from spiders.profiles.careers import Career, Job, Month, Study, placements

MASTERS = Study("Birch College", "M.S.", "Physics", Month(2016, 8), Month(2018, 5))
IN_2018 = MASTERS._replace(end=Month(2018))
HIRED = Job("Tansy Foods", "Engineer", Month(2018, 9), None)


def outcome(studies, jobs):
    batch = placements([Career("1", "Ann Example", studies, jobs)], "test")
    return [*batch.column("employer"), *batch.dropped]


@pytest.mark.parametrize(
    "earlier",
    [
        Job("Quillon", "Consultant", None, None),
        Job("Quillon", "Software Engineering Intern", Month(2018, 6), Month(2019, 1)),
        Job("Birch College", "Research Assistant", Month(2018, 4), Month(2019, 1)),
        Job("Quillon", "Graduate Teaching Assistant", Month(2018, 4), None),
        Job("Quillon", "Engineer", Month(2015, 1), None),
        Job("Quillon", "Engineer", Month(2018, 3), Month(2018, 5)),
        Job("", "Engineer", Month(2018, 6), None),
    ],
)
@pytest.mark.parametrize("degree", [MASTERS, IN_2018])
def test_what_is_not_the_first_job(degree, earlier):
    assert outcome([degree], [earlier, HIRED]) == ["Tansy Foods"]


@pytest.mark.parametrize(
    "title",
    ["Postdoctoral Fellow", "Post-doctoral Scholar", "Research Assistant", "Internal Auditor", "Assistant Professor"],
)
def test_what_is(title):
    assert outcome([MASTERS], [HIRED, Job("Quillon", title, Month(2018, 4), Month(2020, 1))]) == ["Quillon"]


@pytest.mark.parametrize(
    ("studies", "job", "reason"),
    [
        ([MASTERS._replace(degree="B.S.")], HIRED, "no graduate degree stated"),
        ([MASTERS._replace(degree="Post-doctoral fellow")], HIRED, "no graduate degree stated"),
        ([MASTERS._replace(degree="Other")], HIRED, "no graduate degree stated"),
        ([MASTERS._replace(abroad=True)], HIRED, "school outside the US"),
        ([MASTERS._replace(end=None)], HIRED, "degree undated or unfinished"),
        ([MASTERS], HIRED._replace(start=Month(2024)), "no dated job after the degree"),
        ([MASTERS], HIRED._replace(employer="Ann Example Consulting"), "employer named after the person"),
    ],
)
def test_no_placement(studies, job, reason):
    assert outcome(studies, [job]) == [reason]


def test_a_job_after_a_doctorate_is_not_credited_to_the_masters_before_it():
    doctorate = Study("Cedar Institute", "PhD", "", Month(2018, 8), Month(2021, 5))
    batch = placements([Career("1", "", [MASTERS, doctorate], [HIRED._replace(start=Month(2021, 6))])], "test")
    assert (batch.column("school"), batch.dropped) == (["Cedar Institute"], {"further study came first": 1})


def test_a_later_export_of_the_same_career_has_the_same_id():
    later = [Job("Quillon", "Manager", Month(2023, 1), None), HIRED._replace(end=Month(2022, 12))]
    careers = [Career(studies=[MASTERS], jobs=jobs) for jobs in ([HIRED], later, [HIRED._replace(employer="Other")])]
    first, again, other = placements(careers, "test").column("id")
    assert first == again != other


def test_no_supervisor_is_named():
    degree = MASTERS._replace(field="Physics (advisor: Ada Byron)")
    job = HIRED._replace(employer="Byron Lab, Cedar Institute", title="Scientist, Byron Lab")
    (record,) = placements([Career("1", "", [degree], [job])], "test").records()
    assert [record[name] for name in ("field", "employer", "title")] == ["Physics", "Cedar Institute", "Scientist"]
