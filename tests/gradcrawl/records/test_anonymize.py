from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradcrawl.items import Batch
from gradcrawl.records import keys as keys_module
from gradcrawl.records.anonymize import Anonymizer
from gradcrawl.records.keys import Keys
from gradcrawl.records.specs import RECORD_SPECS, Column, RecordSpec

REPORT = {"school": "Birch College", "decision": "accepted", "gpa": 3.0}


def anonymized(records, table="applications", secret=b"secret", source="test"):
    return Anonymizer(secret, source)(Batch.from_records(table, records, "a.csv"))


def keys(records, **options):
    return anonymized(records, **options).columns["key"]


def test_only_the_stores_columns_survive():
    batch = anonymized([REPORT | {"id": "7", "person": "zqnick", "name": "Zqname", "notes": "Funded, says Zqname"}])
    assert batch.columns.keys() == {*REPORT, "key", "applicant", "funded", "honors"}
    assert "zq" not in repr(batch.columns).lower()


def test_keys_are_the_same_in_every_release():
    """If this fails, every stored row would be added again at its next crawl."""
    assert keys([REPORT | {"id": "7"}, REPORT, REPORT]) == [
        -3729611350473875346,
        -1556413735805855838,
        2607043805470336509,
    ]
    assert keys([{"cip": "11.07", "title": "Computer Science"}], table="cip_codes") == [1203398077758818922]


def test_keys_depend_on_the_secret_and_the_source():
    assert len({*keys([REPORT]), *keys([REPORT], secret=b"other"), *keys([REPORT], source="other")}) == 3


def test_a_new_column_an_empty_cell_and_a_flag_change_no_key(monkeypatch):
    before = keys([REPORT])
    wider = RecordSpec(**RECORD_SPECS["applications"].columns, duolingo=Column("Integer", int))
    monkeypatch.setitem(RECORD_SPECS, "applications", wider)
    assert keys([REPORT | {"duolingo": 120, "toefl": None, "notes": "Funded", "gpa": 3}]) == before


def test_each_tables_key_is_made_of_the_same_columns_in_every_release():
    def key(table, spec):
        [key] = Keys(b"secret", "test").of_records(Batch(table, {name: [name] for name in spec.columns}, "a.csv"))
        return key

    assert {table: key(table, spec) for table, spec in RECORD_SPECS.items()} == {
        "admission_rates": 7459832435612106249,
        "applications": -8564467838667665543,
        "cip_codes": 7691627347928303388,
        "completions": -866090788886486598,
        "events": 1136451115152512816,
        "institutions": 1452609576668617644,
        "placements": 87507967642691060,
        "program_outcomes": -7835939840692875719,
        "programme_facts": 5308253951841640565,
        "ratings": -2872870414119303049,
        "salaries": -738179639059015753,
        "school_statistics": -3414286933757671127,
        "stipends": 5591510020811611236,
    }


def test_records_with_and_without_ids_share_a_batch():
    mixed = keys([REPORT | {"id": each} for each in ("7", None, "", " ", 8.0)])
    assert mixed == [*keys([REPORT | {"id": 7}]), *keys([REPORT] * 3), *keys([REPORT | {"id": "8"}])]
    assert len(set(mixed)) == 5


@given(st.lists(st.tuples(st.sampled_from("ab"), st.lists(st.integers(1, 5), max_size=6)), max_size=8))
def test_equal_records_keep_their_keys_however_files_are_cut(batches):
    batches.sort(key=lambda batch: batch[0])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keys_module, "COUNTS_IN_MEMORY", 2)
        crawl = Keys(b"secret", "test")
        found = [crawl.of_records(Batch("applications", {"papers": values}, file)) for file, values in batches]
    for name in "ab":
        whole = [value for file, values in batches if file == name for value in values]
        cut = [key for (file, _), some in zip(batches, found, strict=True) if file == name for key in some]
        assert cut == Keys(b"secret", "test").of_records(Batch("applications", {"papers": whole}, "whole"))
        assert len(set(cut)) == len(whole)


@pytest.mark.parametrize(
    "contact",
    [
        "zqperson@example.org", "(zq.person+a@mail.example.co.uk)", "zqperson [at] example [dot] org",
        "https://example.org/zq", "example.org/zq", "www.linkedin.com/in/Zqname", "202-555-0147", "(202) 555-0147",
        "202.555.0147", "+44 20 7946 0958", "2025550147", "@zqnick", "@Zq_nick", "WeChat: zqnick",
    ],
)  # fmt: skip
def test_contact_details_leave_every_name(contact):
    report = anonymized([REPORT | dict.fromkeys(["school", "program", "undergraduate_school"], f"Birch, {contact}")])
    job = anonymized([dict.fromkeys(["school", "field", "employer", "title"], f"{contact} Birch")], "placements")
    names = [value for batch in (report, job) for (value,) in batch.columns.values() if isinstance(value, str)]
    assert Counter(names) == {"Birch": 7, "accepted": 1}


def test_names_that_only_look_like_contacts_stay():
    names = [
        "Amazon.com", "University Of Texas @ Austin", "Biology@Princeton", "Chican@ Studies",
        "Texas @Austin", "1234567 Ontario Inc",
        "English (1700-1830)", "ASP.NET/C# Developer", "M.Eng./M.S.", "Amazon.com/AWS", "Engineer 15-1132.00",
    ]  # fmt: skip
    assert anonymized([REPORT | {"school": name} for name in names]).columns["school"] == names


def test_a_campus_after_an_at_sign_is_no_handle():
    names = ["university of texas @austin", "suny @buffalo @zqnick", "MIT @austin_zq", "MIT zqperson@austin.edu"]
    cleaned = ["university of texas at austin", "suny at buffalo", "MIT", "MIT"]
    assert anonymized([REPORT | {"school": name} for name in names]).columns["school"] == cleaned


def test_a_record_whose_name_is_only_a_contact_is_dropped():
    batch = anonymized([REPORT, REPORT | {"school": "zqperson@example.org"}])
    assert (batch.size, batch.dropped) == (1, {"no valid school": 1})
