"""Four published sets of placements, in their authors' own formats. Ranks and gender in them are never read."""

from collections.abc import Iterator
from io import BytesIO

from gradcrawl.base.table import Layout
from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import Document
from gradcrawl.items import Batch
from gradcrawl.records.values import year
from gradcrawl.tables.aliases import header_aliases
from gradcrawl.tables.reader import read_chunks

NETWORK_FIELDS = {"CS": "Computer Science", "BUSI": "Business", "HIS": "History"}

DEPARTMENTS = {
    "berkeley": "University of California, Berkeley",
    "bonn": "University of Bonn",
    "bostonu": "Boston University",
    "brown": "Brown University",
    "cambridge": "University of Cambridge",
    "chicago": "University of Chicago",
    "columbia": "Columbia University",
    "cornell": "Cornell University",
    "duke": "Duke University",
    "eui": "European University Institute",
    "harvard": "Harvard University",
    "lse": "London School of Economics and Political Science",
    "maryland": "University of Maryland, College Park",
    "michigan": "University of Michigan, Ann Arbor",
    "minnesota": "University of Minnesota, Twin Cities",
    "mit": "Massachusetts Institute of Technology",
    "northwestern": "Northwestern University",
    "nyu": "New York University",
    "oxford": "University of Oxford",
    "princeton": "Princeton University",
    "stanford": "Stanford University",
    "ucl": "University College London",
    "ucla": "University of California, Los Angeles",
    "ucsd": "University of California, San Diego",
    "upenn": "University of Pennsylvania",
    "upf": "Universitat Pompeu Fabra",
    "warwick": "University of Warwick",
    "yale": "Yale University",
    "zurich": "University of Zurich",
}
# The years from which the departments' own lists cover the same people as the job-market set.
LISTED_SINCE = {DEPARTMENTS["duke"]: 2004, DEPARTMENTS["ucla"]: 1999, DEPARTMENTS["yale"]: 1998}
RANKS = {"Asst": "Assistant Professor", "Assoc": "Associate Professor", "Full": "Professor"}

JOB_MARKET = Layout(
    "placements", header_aliases(stu_id="", employer="stu_plc", title="stu_rank"), ("stu_id", "employer")
)
FLOWS = Layout(
    "placements",
    header_aliases(
        level="TaxonomyLevel",
        field="TaxonomyValue",
        school="DegreeInstitutionName",
        employer="InstitutionName",
        count="Total",
    ),
    required=("level", "field", "school", "employer", "count"),
)


def department_lists(document: Document) -> Iterator[Batch]:
    from pandas import read_stata  # slow to import, and needed for this one file

    content = BytesIO(document.read_bytes())
    try:
        frame = read_stata(content, columns=["name", "year", "placement", "inst"])
    except Exception:  # pandas has no error of its own for a damaged file
        raise LayoutError(f"{document.name} is not a Stata table of name, year, placement and inst.") from None
    columns = {
        "school": [DEPARTMENTS.get(slug, slug) for slug in map(str, frame["inst"])],
        "year": list(map(str, frame["year"])),
        "employer": list(map(str, frame["placement"])),
        "name": list(map(str, frame["name"])),
    }
    yield _doctoral(Batch("placements", columns, document.name), "econ-phd-placements", "Economics")


def job_market(batch: Batch) -> Batch:
    """An id is `name;school;year`."""
    parts = [(*each.split(";"), "", "") for each in batch.columns.pop("stu_id")]
    batch.columns |= {name: [each[index] for each in parts] for index, name in enumerate(("name", "school", "year"))}
    unlisted = [(year(each[2]) or 0) < LISTED_SINCE.get(each[1], 9999) for each in parts]
    batch.keep(unlisted, reason="in the department's own list")
    return _doctoral(batch, "econ-phd-placements-2000-2004", "Economics")


def flows(batch: Batch) -> Batch:
    batch.drop("level", lambda level: level != "Field", reason="counted again under a field")
    return _doctoral(batch, "faculty-hiring-2022")


def is_network(document: Document) -> bool:
    return document.stem.endswith(("_edgelist", "_vertexlist"))


def networks(documents: list[Document]) -> Iterator[Batch]:
    """An edge goes from the school that trained a professor to the one that employs them."""
    files = {document.stem: document for document in documents}
    for prefix in sorted({stem.rpartition("_")[0] for stem in files}):
        edges, vertices = (f"{prefix}_{part}list" for part in ("edge", "vertex"))
        if edges not in files or vertices not in files:
            raise LayoutError(f"{edges}.txt and {vertices}.txt are read together. Give the folder that holds both.")
        names: dict[str, str] = {}
        for chunk in read_chunks(files[vertices], header_aliases(u="", institution=""), ("u", "institution")):
            names.update(zip(map(str.strip, chunk.columns["u"]), chunk.columns["institution"], strict=True))
        for chunk in read_chunks(files[edges], header_aliases(u="", v="", rank=""), ("u", "v", "rank")):
            columns: dict[str, list[str | None]] = {
                "school": [names.get(each.strip(), "") for each in chunk.columns["u"]],
                "employer": [names.get(each.strip(), "") for each in chunk.columns["v"]],
                "title": [RANKS.get(each.strip()) for each in chunk.columns["rank"]],
            }
            batch = Batch("placements", columns, files[edges].name)
            yield _doctoral(batch, "faculty-hiring-2015", NETWORK_FIELDS.get(prefix, prefix))


def _doctoral(batch: Batch, dataset: str, field: str | None = None) -> Batch:
    batch.fill("dataset", dataset)
    batch.fill("degree", "PhD")
    if field:
        batch.fill("field", field)
        batch.fill("count", "1")
    return batch
