"""The store's tables. They keep what each source said; names become ids only at build time."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    types,
)

from gradcrawl.records.specs import RECORD_SPECS

metadata = MetaData()
INTERNAL_COLUMNS = ("key", "crawl_id", "file_id")  # left out of feeds and exports


def _record_table(table_name: str) -> Table:
    table = Table(
        table_name,
        metadata,
        # Not SQLite's row id: keys are random, so rows would be inserted all over a large file instead of appended.
        Column("key", BigInteger, primary_key=True, autoincrement=False),
        Column("source", Text, nullable=False),
        Column("crawl_id", Integer),  # the crawl that last changed the row; none for a survey answer
        Column("no_training", Boolean, nullable=False, server_default=false()),  # fetched under ai-train=no
    )
    for name, spec in RECORD_SPECS[table.name].columns.items():
        default = false() if spec.type == "Boolean" and spec.required else None
        table.append_column(Column(name, getattr(types, spec.type), nullable=not spec.required, server_default=default))
    table.append_column(Column("file_id", BigInteger))  # the table that last changed the row, as in `files`
    return table


RECORD_TABLES = sorted(map(_record_table, RECORD_SPECS), key=lambda table: table.name)
applications = metadata.tables["applications"]
placements = metadata.tables["placements"]
salaries = metadata.tables["salaries"]
ratings = metadata.tables["ratings"]
institutions = metadata.tables["institutions"]
school_statistics = metadata.tables["school_statistics"]
completions = metadata.tables["completions"]
program_outcomes = metadata.tables["program_outcomes"]
cip_codes = metadata.tables["cip_codes"]
admission_rates = metadata.tables["admission_rates"]
programme_facts = metadata.tables["programme_facts"]
stipends = metadata.tables["stipends"]
events = metadata.tables["events"]

crawls = Table(
    "crawls",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("spider", Text, nullable=False),
    Column("started_at", DateTime, nullable=False),
    Column("finished_at", DateTime),
    Column("error", Text),
    Column("read", Integer),
    Column("stored", Integer),
    Column("unchanged", Integer),
    Column("dropped", JSON),
)

crawl_marks = Table(
    "crawl_marks",
    metadata,
    Column("spider", Text, primary_key=True),
    Column("target", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", JSON),
)

# Which records each file gave, a row for each table. Paths and names are keyed hashes, since they can name a person.
files = Table(
    "files",
    metadata,
    Column("spider", Text, primary_key=True),
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # of its path or address
    Column("table", Text, primary_key=True),
    Column("container", BigInteger),  # the zip that holds it, or itself
    Column("within", JSON, nullable=False),  # itself, and each zip and folder around it
    Column("name", BigInteger),  # none for a source that was stored in format 0001
    Column("scope", BigInteger),  # what its people's ids are mixed with: its own id, or that of the file that it copies
    Column("exact", Boolean),  # whether its keys settle its values, so that any file with a key says the same
    Column("series", Text),
    Column("release", Text),
    Column("digest", Text),  # of the files read with it, as in the names of its checkpoints
    Column("rows", Integer),
    Column("filled", JSON),
    Column("keys", LargeBinary, nullable=False),  # eight bytes each, little-endian
)

secret_check = Table(
    "secret_check",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # always 1
    Column("fingerprint", Text, nullable=False),
)

crawl_priorities = Table(
    "crawl_priorities",
    metadata,
    Column("unitid", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("priority", Double, nullable=False),  # 0 to 1, higher first
    Column("has_data", Boolean, nullable=False),
)
