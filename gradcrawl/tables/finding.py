"""Finds where a file's table is: its sheet or separator, and its header row."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from gradcrawl.errors import TableError
from gradcrawl.files.documents import Document
from gradcrawl.sources.catalogue import Copy
from gradcrawl.tables.delimited import text_sheets
from gradcrawl.tables.headers import Wanted, fold
from gradcrawl.tables.options import Options
from gradcrawl.tables.sheet import KEY, MOST_COLUMNS, NoTable, Row, Sheet, cell_text
from gradcrawl.tables.workbook import SIGNATURES, workbook_sheets


@dataclass(frozen=True)
class Table:
    label: str  # the file, and the sheet of a workbook
    sheet: Sheet
    line: int  # of the header
    header: list[str]
    positions: dict[str, int]
    copy: Copy | None  # whose format it is in

    @property
    def is_text(self) -> bool:
        return self.sheet.name is None

    def rows(self) -> Iterator[Row]:
        return dropwhile(lambda row: row[0] <= self.line, self.sheet.rows(self.header))

    def where(self, line: int) -> str:
        return f"{self.label}, {'line' if self.is_text else 'row'} {line}"


def find_tables(document: Document, wanted: Wanted, options: Options) -> list[Table]:
    """The one table of a text file, or those sheets of a workbook that share the best header."""

    def fit(table: Table) -> tuple[bool, int, int]:
        return bool(table.copy), -len(wanted.missing(table.positions)), len(table.positions)

    tables: list[Table] = []
    for sheet in _sheets(document, options):
        label = f'{document.label}, sheet "{sheet.name}"' if sheet.name else document.label
        for line, cells in sheet.top:
            header = list(map(cell_text, cells))
            if len(header) > MOST_COLUMNS:
                raise NoTable(f"{label} has more than the limit of {MOST_COLUMNS:,} columns.")
            if not "".join(header).strip():
                continue
            copy = wanted.copy_with(header)
            positions = wanted.positions(header, copy)
            if sheet.keyed and wanted.required and wanted.required[0] in wanted.missing(positions):
                positions[wanted.required[0][0]] = header.index(KEY)  # a table's first need is what its rows are of
            table = Table(label, sheet, line, header, positions, copy)
            if not tables or fit(table) > fit(tables[0]):
                tables = [table]
            elif sheet.name and sheet is not tables[-1].sheet and fit(table) == fit(tables[0]):
                tables.append(table)
    if not tables:
        raise NoTable(f"{document.label} is empty.")
    if not tables[0].copy:
        _check(document, tables, wanted)
    return tables


def _sheets(document: Document, options: Options) -> Iterator[Sheet]:
    with document.reading() as stream:
        is_workbook = stream.read(4) in SIGNATURES
    if not is_workbook:
        yield from text_sheets(document, options.encoding)
        return
    names = []
    for sheet in workbook_sheets(document):
        names.append(sheet.name or "")
        if options.sheet is None or fold(options.sheet) == fold(names[-1]):
            yield sheet
    if options.sheet is not None and fold(options.sheet) not in map(fold, names):
        raise TableError(f'{document.label} has no sheet "{options.sheet}". It has {", ".join(filter(None, names))}.')


def _check(document: Document, tables: list[Table], wanted: Wanted) -> None:
    first = tables[0]
    # The row's own cells are never quoted: where it is no header, they may be about a person.
    if missing := wanted.missing(first.positions):
        names = ", ".join(" or ".join(names[:3]) for names in missing)
        found = f" It has {', '.join(list(first.positions)[:8])}." if first.positions else ""
        raise NoTable(f"{document.label} has no column for {names}.{found}", [names[0] for names in missing])
    if not first.positions:
        raise NoTable(f"{document.label} has none of the columns {', '.join(wanted.aliases)}.")
    if twice := wanted.repeated(first.header, first.positions):
        raise TableError(f"{first.where(first.line)}: two columns are headed {twice[0]}. Rename or remove one.")
    if any(table.positions.keys() != first.positions.keys() for table in tables):
        sheets = ", ".join(str(table.sheet.name) for table in tables)
        raise TableError(f"{document.label} has different tables in {sheets}. Keep one, or crawl with `-a sheet=NAME`.")
