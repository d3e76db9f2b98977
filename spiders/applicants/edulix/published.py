"""The crawl published in November 2015: a table of profiles, and a file of decisions for each school."""

from codecs import BOM_UTF8
from collections.abc import Iterator

from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import dig_text, parse_json
from gradcrawl.files.saved_pages import table_rows
from spiders.applicants.edulix.records import UID, Decision, Profile, profile_from

LINK = "userProfileLink"
NAMES = {
    "major": "program", "program": "degree", "termAndYear": "season", "ugCollege": "undergraduate_school",
    "cgpa": "gpa", "cgpaScale": "gpa_scale", "topperCgpa": "top_gpa", "greV": "gre_verbal", "greQ": "gre_quant",
    "greA": "gre_writing", "toeflScore": "toefl", "researchExp": "research_months", "industryExp": "industry_months",
    "internExp": "internship_months", "journalPubs": "journal_papers", "confPubs": "conference_papers",
}  # fmt: skip
# The file has no quoting, and a comma in an earlier cell moves each of these into the next one's place.
SLIPPING = ("internExp", "greV", "greQ", LINK, "journalPubs", "greA", "topperCgpa", "termAndYear", "confPubs")


def read_profiles(document: Document) -> Iterator[tuple[str, Profile]]:
    for row in table_rows(document, [LINK, *NAMES], [LINK, "major"]):
        if "uid" in row.get("journalPubs", ""):
            row |= zip(SLIPPING, [*(row.get(name, "") for name in SLIPPING[1:]), ""], strict=True)
        if uid := UID.search(row[LINK]):
            yield uid[1], profile_from({ours: row.get(theirs, "") for theirs, ours in NAMES.items()})


def read_decisions(document: Document) -> list[Decision]:
    """JSON Lines, whatever the suffix says. The school is named by the file alone."""
    lines = document.read_bytes().removeprefix(BOM_UTF8).splitlines()
    records = parse_json(b"[%b]" % b",".join(line for line in lines if line.strip()))
    school = document.stem
    decisions = []
    for record in records:
        uid, admit = UID.search(dig_text(record, LINK)), dig_text(record, "admit")
        if not uid or not admit:
            raise LayoutError(f"It is not a school's decisions, one a line with `{LINK}` and `admit`.")
        decisions.append(Decision(uid[1], school, admit))
    return decisions
