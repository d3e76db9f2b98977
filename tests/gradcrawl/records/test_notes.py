import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradcrawl.items import Batch
from gradcrawl.records.notes import read_note, reduce_notes

FUNDED = [
    "Fully funded!", "w/ funding", "Offered a TA and a tuition waiver", "$27k fellowship, 3.5 years. Anyone else?",
    "No fellowship, but an RA", "Off the waitlist! Full funding.", "50% tuition scholarship",
    "No interview, stipend of 30k",
]  # fmt: skip
UNFUNDED = [
    "No funding :(", "Unfunded MA", "Admitted without any financial aid", "Didn't get funding", "self-funded",
    "No scholarship or assistantship.", "Funding: none", "not funded",
]  # fmt: skip
UNSTATED = [
    "Waiting to hear about funding", "No word on funding.", "No mention of a stipend", "Waitlisted for funding",
    "Nominated for a fellowship", "Is this funded?", "Funding details to follow", "Have full funding elsewhere",
    "Hoping for a TA", "Two years of RA experience", "Funding not guaranteed", "No funding yet", "One internship",
    "No funding in year one. A stipend after that.", "Email to check the website", "Not fully funded",
]  # fmt: skip


@pytest.mark.parametrize(("notes", "flag"), [(FUNDED, True), (UNFUNDED, False), (UNSTATED, None)])
def test_funding(notes, flag):
    assert [note for note in notes if read_note(note)[0] is not flag] == []


@pytest.mark.parametrize(
    ("note", "honors"),
    [
        ("Summa cum laude, 2 first-author papers", True),
        ("Honours thesis, no publications", True),
        ("Graduated without honors. Nothing published", None),
        ("Did not graduate cum laude", None),
        ("So honored! GPA 4.0 publications in progress", None),
        ("Conditional on first class honours", None),
    ],
)
def test_honors(note, honors):
    assert read_note(note)[1] is honors


def test_only_an_admit_is_funded_and_a_stated_flag_wins():
    columns = {"decision": ["accepted", "rejected", "accepted"], "notes": ["Funded"] * 3, "funded": [None, None, False]}
    reduce_notes(batch := Batch("applications", columns, "test"))
    assert batch.columns["funded"] == [True, None, False]
    assert "notes" not in batch.columns


@given(st.lists(st.sampled_from(" ".join(FUNDED + UNFUNDED + UNSTATED).split()) | st.text(max_size=3)))
def test_a_question_states_nothing(words):
    question = " ".join(word for word in words if word.isalnum() and word.lower() != "but") + "?"
    assert read_note(question) == (None, None)
