"""The archive that a member downloads from LinkedIn's "Get a copy of your data"."""

from collections.abc import Iterator
from operator import itemgetter
from pathlib import PurePosixPath

from gradcrawl.errors import UserError
from gradcrawl.files.documents import Document
from gradcrawl.files.saved_pages import table_rows
from spiders.profiles.careers import Career, Job, Study
from spiders.profiles.linkedin.dates import month_of

EDUCATION, POSITIONS = "Education.csv", "Positions.csv"


def group_exports(tables: list[Document]) -> list[dict[str, Document]]:
    """One member's files share a folder or a zip. They are known by name, since the rest hold messages and contacts."""
    folders: dict[PurePosixPath, dict[str, Document]] = {}
    for document in tables:
        path = PurePosixPath(document.name)
        folders.setdefault(path.parent, {})[path.name.capitalize()] = document
    wanted = {folder: files for folder, files in folders.items() if EDUCATION in files or POSITIONS in files}
    # An export has subfolders of its own, such as Jobs.
    return [files for folder, files in folders.items() if folder in wanted or wanted.keys().isdisjoint(folder.parents)]


def read_export(files: dict[str, Document]) -> Career:
    if missing := [name for name in (EDUCATION, POSITIONS) if name not in files]:
        raise UserError(
            f"The export has no {' and no '.join(missing)}. Ask LinkedIn for the larger data archive, "
            "from a profile that lists both education and positions."
        )
    career = Career()
    for school, degree, start, end in _rows(files, EDUCATION, "School Name", "Degree Name", "Start Date", "End Date"):
        name, _, subject = degree.partition(", ")
        career.studies.append(Study(school, name, subject or name.partition(" in ")[2], month_of(start), month_of(end)))
    for employer, title, start, end in _rows(files, POSITIONS, "Company Name", "Title", "Started On", "Finished On"):
        career.jobs.append(Job(employer, title, month_of(start), month_of(end)))
    if "Profile.csv" in files:
        career.name = next(
            (" ".join(row) for row in _rows(files, "Profile.csv", "First Name", "Last Name")), ""
        ).strip()
    return career


def _rows(files: dict[str, Document], name: str, *headers: str) -> Iterator[tuple[str, ...]]:
    # Renamed, because the folder or zip is often named after the member.
    rows = table_rows(Document(name, files[name].open), headers, headers)
    return map(itemgetter(*headers), rows)
