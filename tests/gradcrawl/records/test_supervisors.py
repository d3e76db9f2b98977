import time
from zipfile import ZipFile

import pytest

from gradcrawl.records.people import employer_alone, job_title, without_name
from gradcrawl.records.supervisors import without_supervisor
from gradcrawl.records.values import text
from tests.support import CANARY, CORPUS
from tests.tables import read

CUT = {
    "Postdoctoral position at Alder University under Zqname": "Postdoctoral position at Alder University",
    "Postdoc under Ada K. Byron at Alder University": "Postdoc at Alder University",
    "Alder University, working under Ada van der Berg and Tom O'Neil": "Alder University",
    "Alder University (under the supervision of Prof. Dr. Émile Fleming)": "Alder University",
    "POSTDOC AT ALDER UNIVERSITY UNDER ADA BYRON": "POSTDOC AT ALDER UNIVERSITY",
    "Postdoc with Prof. Byron, Alder University": "Postdoc, Alder University",
    "Alder University with Professor Ada Banks": "Alder University",
    "Alder w/ dr. byron": "Alder",
    "Harbor Bank, with Dr. Byron and Dr. McCall": "Harbor Bank",
    "Postdoc at Alder University with Ada Byron": "Postdoc at Alder University",
    "Post-doc, MIT (with Ada Byron)": "Post-doc, MIT",
    "Alder University (advisor: Ada Byron)": "Alder University",
    "Alder University; Advisors: A. Byron & Wei Li; Economics": "Alder University; Economics",
    "Alder University\nSupervisor: Ada Byron": "Alder University",
    "Alder University (postdoc, PI: byron)": "Alder University (postdoc)",
    "Alder University (mentor Ada Byron)": "Alder University",
    "Alder University (Prof. Ada Byron)": "Alder University",
    "Quillon, supervised by Ada Byron-King": "Quillon",
    "Byron Lab, Alder University": "Alder University",
    "Alder University - Ada Byron Laboratory": "Alder University",
    "Alder University Byron Lab": "Alder University",
    "Postdoc in the Byron lab at UCSF": "Postdoc at UCSF",
    "alder university (byron lab)": "alder university",
    "Alder Institute, Ada Byron's group": "Alder Institute",
    "Quillon (Dr. Byron's lab)": "Quillon",
    "Alder Hospital, Laboratory of Ada Byron": "Alder Hospital",
    "Fellow in the lab of Dr. Ada Byron, Quillon": "Fellow, Quillon",
}
KEPT = """Under Armour; Analyst, Under Armour; Engineer at Under Armour; UNDER ARMOUR, INC.; DOWN UNDER TOURS
Deputy Under Secretary; Office of the Under Secretary of Defense; Alder University under Fulbright Program
Alder University under a professor; Bell Labs; Nokia Bell Labs, Murray Hill; Postdoc, Bell Labs; Kaspersky Lab, Moscow
MIT Lincoln Laboratory; Lincoln Laboratory, MIT; Postdoc, The Jackson Laboratory; Media Lab, MIT; Abbott Laboratories
Cold Spring Harbor Laboratory; Postdoc, Cold Spring Harbor Laboratory; Postdoc, Oak Ridge National Laboratory
Jet Propulsion Laboratory, California Institute of Technology; Cornell Lab of Ornithology, Cornell University
University of Chicago Crime Lab; Laboratory of Molecular Biology, Alder University; Engineer, Quillon Lab
Dr. Reddy's Laboratories; Analyst with Dr Pepper; Dr. Kiran C. Patel College of Medicine; Analyst with Morgan Stanley
Postdoc with Goldman Sachs; Postdoc at Alder University, joint with Sciences Po; Alder University (asst. prof.)
Economic Advisor: World Bank; Advisor: World Bank; Supervisor: Quality Control; Professor (Prof. Emeritus)
Assistant Professor Alder University; Analysis Group, then Alder University; Host Hotels; Mentor Graphics"""


def test_a_supervisors_name_is_cut():
    assert {cell: without_name(cell) for cell in CUT} == CUT
    assert job_title("Research Fellow under Ada Byron") == "Research Fellow"


def test_employers_and_titles_that_look_alike_are_kept():
    cells = KEPT.replace("\n", "; ").split("; ")
    assert list(map(without_supervisor, cells)) == cells


def test_an_employer_that_is_only_a_supervisor_is_undisclosed():
    assert [without_name("with Prof. Ada Byron"), without_name("")] == ["Undisclosed", ""]


def test_a_stored_cell_is_cut_as_a_crawl_cuts_it_and_only_once():
    for cell, cut in CUT.items():
        assert employer_alone(text(cell)) == employer_alone(cut) == cut


@pytest.mark.parametrize("piece", ["under A. ", "with Prof. Dr. ", "Ada Lab of ", "(advisor: Ada and ", ", "])
def test_a_repetitive_cell_is_quick(piece):
    start = time.process_time()
    without_supervisor(f"lab {piece * 500}"[:1000])
    assert time.process_time() - start < 0.5


@pytest.mark.corpus
def test_the_published_economics_set(tmp_path):
    ZipFile(CORPUS / "published/placement-sets.zip").extract("scraped_data_proc.dta", tmp_path)
    employers = read("placement_table", tmp_path).column("employer")
    assert "Postdoctoral researcher position at Heidelberg University" in employers
    assert not [each for each in employers if CANARY.search(each.encode())]
