"""Two published crawls of TheGradCafe, in their authors' own formats."""

import re
from functools import partial
from io import BytesIO

from gradcrawl.files.documents import Document
from gradcrawl.items import Batch
from gradcrawl.records.dates import year_of_day

FIRST_YEAR = 2016  # the `gradcafe` spider reads the earlier reports, with their ids

_HEADER = b"school,field,degree,decision,method,decided_on,gpa,gre_verbal,gre_quant,gre_writing,gre_subject,residency,"
_HEADER += b"reported_on,notes\n"
_FIRST_ROW = re.compile(rb'[^\n]+,"?[^,\n]*\(([FS]\d\d|\?)\)"?,([^,\n]*,){2}"? ?\d+ \w{3} \d{4}')


def with_header(document: Document) -> Document | None:
    """A file of one subject, which has no header, with one put first. None for any other file."""
    with document.reading() as stream:
        if not _FIRST_ROW.match(stream.read(600)):
            return None
    return Document(document.name, partial(BytesIO, _HEADER + document.read_bytes()))


def reshape_subject(batch: Batch) -> Batch:
    """The degree reads `Masters (F19)`."""
    batch.drop(
        "reported_on", lambda day: (year_of_day(day) or 0) < FIRST_YEAR, reason=f"in the crawl of {FIRST_YEAR - 1}"
    )
    parts = [cell.rpartition("(") for cell in batch.column("degree")]
    batch.columns["degree"] = [degree for degree, _, _ in parts]
    batch.columns["season"] = [season.strip(" )") for _, _, season in parts]
    batch.fill("id", None)  # a report can be under several subjects, so its key must not depend on its file
    return batch
