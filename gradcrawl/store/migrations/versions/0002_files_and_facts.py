"""Adds the files that records came from, programme facts, stipends and the LSAT.

The only stored values that change are employers and titles that name a supervisor.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from gradcrawl.records.people import employer_alone
from gradcrawl.records.supervisors import without_supervisor

revision = "0002"
down_revision = "0001"
RECORD_TABLES = (
    "admission_rates applications cip_codes completions events institutions placements program_outcomes ratings "
    "salaries school_statistics programme_facts stipends"
)


def upgrade() -> None:
    op.add_column("applications", sa.Column("lsat", sa.Integer))
    _create_records(
        "programme_facts",
        sa.Column("school", sa.Text, nullable=False),
        sa.Column("unitid", sa.Integer),
        sa.Column("opeid", sa.Text),
        sa.Column("state", sa.Text),
        sa.Column("field", sa.Text, nullable=False),
        sa.Column("degree", sa.Text),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("value", sa.Double),
        sa.Column("text", sa.Text),
        sa.Column("people", sa.Integer),
        sa.Column("year", sa.Integer),
        sa.Column("publisher", sa.Text),
        sa.Column("link", sa.Text),
        sa.Column("unconfirmed", sa.Boolean),
    )
    _create_records(
        "stipends",
        sa.Column("school", sa.Text, nullable=False),
        sa.Column("field", sa.Text),
        sa.Column("year", sa.Integer),
        sa.Column("pay", sa.Double, nullable=False),
        sa.Column("months", sa.Integer),
        sa.Column("fees", sa.Double),
    )
    for name in RECORD_TABLES.split():
        op.add_column(name, sa.Column("file_id", sa.BigInteger))
    files = op.create_table(
        "files",
        sa.Column("spider", sa.Text, primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("table", sa.Text, primary_key=True),
        sa.Column("container", sa.BigInteger),
        sa.Column("within", sa.JSON, nullable=False),
        sa.Column("name", sa.BigInteger),
        sa.Column("scope", sa.BigInteger),
        sa.Column("exact", sa.Boolean),
        sa.Column("series", sa.Text),
        sa.Column("release", sa.Text),
        sa.Column("digest", sa.Text),
        sa.Column("rows", sa.Integer),
        sa.Column("filled", sa.JSON),
        sa.Column("keys", sa.LargeBinary, nullable=False),
    )
    for entry in _sources(op.get_bind()):
        op.get_bind().execute(files.insert(), entry)
    for name in RECORD_TABLES.split():  # id 0 says that a spider has rows of which no file is known
        for spider in op.get_bind().scalars(sa.text(f"SELECT DISTINCT source FROM {name}")).all():
            op.get_bind().execute(files.insert(), {"spider": spider, "id": 0, "table": name, "within": [], "keys": b""})
    _cut_supervisors(op.get_bind())


def _cut_supervisors(connection: sa.Connection) -> None:
    placements = sa.table("placements", sa.column("employer"), sa.column("title"))
    cuts: list[Callable[[str], str]] = [employer_alone, without_supervisor]
    for column, cut in zip(placements.c, cuts, strict=True):
        for cell in connection.scalars(sa.select(column).where(column.is_not(None)).distinct()).all():
            if cut(cell) != cell:
                connection.execute(placements.update().where(column == cell).values({column: cut(cell) or None}))


def _sources(connection: sa.Connection) -> Iterator[dict[str, Any]]:
    """The rows of each source that can be told, so that it can be corrected or forgotten.

    Format 0001 kept each row's crawl, and each source's size under the hash of its path, but not which crawl read
    which source. They are tied only where one source, and one crawl that stored rows, have that size.
    """
    marks = sa.table("crawl_marks", *map(sa.column, ("spider", "target", "name")), sa.column("value", sa.JSON))
    sizes = defaultdict(list)
    for mark in connection.execute(sa.select(marks).where(marks.c.name.like("counts %"))):
        sizes[mark.spider, sum(mark.value["rows"].values())].append(mark)
    sources = defaultdict(list)
    storing = "SELECT id, spider, stored + unchanged FROM crawls WHERE error IS NULL AND stored > 0"
    crawled = connection.execute(sa.text(storing)).all()
    crawls_of_size = Counter((spider, size) for _, spider, size in crawled)
    for crawl_id, spider, size in crawled:
        if len(found := sizes[spider, size]) == crawls_of_size[spider, size] == 1:
            sources[spider, found[0].target].append((crawl_id, found[0]))
    for (spider, target), crawls in sources.items():
        identity = int.from_bytes(bytes.fromhex(target), signed=True)
        digests = {mark.name.removeprefix("counts ") for _, mark in crawls}
        # A folder that held other files each time is not replaced by reading it again.
        entry = {"spider": spider, "id": identity, "within": [identity], "digest": min(digests) * (len(digests) == 1)}
        for name in {name for _, mark in crawls for name in mark.value["rows"]}:
            table = sa.table(name, sa.column("key"), sa.column("crawl_id"))
            keys = connection.scalars(sa.select(table.c.key).where(table.c.crawl_id.in_([each for each, _ in crawls])))
            yield entry | {"table": name, "keys": b"".join(key.to_bytes(8, "little", signed=True) for key in keys)}


def _create_records(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("key", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("crawl_id", sa.Integer),
        sa.Column("no_training", sa.Boolean, nullable=False, server_default=sa.false()),
        *columns,
    )
