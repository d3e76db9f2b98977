from collections import Counter

from gradcrawl.items import Batch
from gradcrawl.records.facts import as_facts


def test_a_record_for_each_valid_fact():
    columns = {
        "school": ["Alder", "Birch", "Cedar"],
        "year": [2025, 2025, 2024],
        "official_rate": ["0.25", "7", None],
        "applications": [400, None, None],
        "grant": [None, None, "$9,000"],
        "grant_year": [2024, 2024, 2023],
        "deadline": ["Dec 15", "", "12-01"],
        "rank": [1, 2, 3],
    }
    facts = as_facts(Batch("programme_facts", columns, "a.csv", Counter(abroad=2)))
    assert [{name: value for name, value in each.items() if value is not None} for each in facts.records()] == [
        {"school": "Alder", "year": 2025, "name": "official_rate", "value": 0.25, "people": 400},
        {"school": "Alder", "year": 2025, "name": "applications", "value": 400},
        {"school": "Alder", "year": 2025, "name": "deadline", "text": "12-15"},
        {"school": "Cedar", "year": 2023, "name": "grant", "value": 9000},
        {"school": "Cedar", "year": 2024, "name": "deadline", "text": "12-01"},
    ]
    assert (facts.origin, facts.dropped) == ("a.csv", {"abroad": 2, "no valid fact": 1})


def test_rows_with_no_column_of_facts():
    facts = as_facts(Batch("programme_facts", {"school": ["Alder"]}, "a.csv"))
    assert (facts.size, facts.dropped) == (0, {"no valid fact": 1})
