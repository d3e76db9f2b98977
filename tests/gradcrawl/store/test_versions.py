import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, NullPool, create_engine, event

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.store.database import open_store
from gradcrawl.store.schema import metadata
from gradcrawl.store.status import store_status
from gradcrawl.store.versions import REVISIONS, migrate
from tests.support import FIXTURES, crawl, gradrank, record

each_release = pytest.mark.parametrize("dump", sorted(FIXTURES.glob("stores/*.sql")), ids=lambda path: path.stem)


def restore(dump, file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(f"PRAGMA synchronous = OFF; {dump.read_text(encoding='utf-8')}")


def released_tables(dump, tmp_path):
    """A SQLite dump's tables, in types that either database has."""
    tables = MetaData()

    @event.listens_for(tables, "column_reflect")
    def portable(_inspector, _table, column):
        column.update(type=column["type"].as_generic(), default=column["default"] and f"'{column['default']}'")

    restore(dump, tmp_path / "released.sqlite")
    tables.reflect(create_engine(f"sqlite:///{tmp_path}/released.sqlite", poolclass=NullPool))
    return tables


@each_release
def test_the_migrations_make_the_tables_that_the_code_expects(any_home, tmp_path, dump):
    released = released_tables(dump, tmp_path)
    engine = create_engine(any_home.server_url or f"sqlite:///{tmp_path}/migrated.sqlite")
    with engine.begin() as connection:
        released.create_all(connection)
        connection.execute(released.tables["alembic_version"].insert().values(version_num=dump.stem))
        migrate(connection)
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISIONS[-1]
        assert compare_metadata(context, metadata) == []
    engine.dispose()


@each_release
def test_a_new_store_has_an_upgraded_ones_columns_in_order_with_their_defaults(home, tmp_path, dump):
    def columns(home):
        open_store(home, create=True).dispose()
        with closing(sqlite3.connect(home.sqlite_file)) as connection:
            return {name: [*connection.execute(f"PRAGMA table_info({name})")] for name in metadata.tables}

    restore(dump, (upgraded := Home(tmp_path)).sqlite_file)
    assert columns(home) == columns(upgraded)


def test_many_can_create_one_store_at_once(any_home):
    with ThreadPoolExecutor(8) as pool:
        crawls = pool.map(lambda n: record(any_home, "ratings", [{"employer": f"Firm {n}", "rating": 4}]), range(8))
        assert [counts.stored for counts in crawls] == [1] * 8


@pytest.mark.parametrize("command", ["status", "build", "crawl rating_table -a source=fixtures/rating_table"])
def test_a_store_from_a_newer_release_is_refused_untouched(home, command):
    open_store(home, create=True).dispose()
    with closing(sqlite3.connect(home.sqlite_file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = home.sqlite_file.read_bytes()
    with pytest.raises(UserError, match="newer release"):
        open_store(home)
    result = gradrank(home, *command.split(), check=False)
    assert result.returncode != 0
    assert result.stderr.count("newer release") == 1
    assert home.sqlite_file.read_bytes() == before


@each_release
def test_a_released_store_opens_whole_and_knows_its_records_again(home, dump):
    """Each dump is of a crawl of `stores/sources`, under a key of 64 zeros."""
    home.path.mkdir()
    home.key_file.write_text("0" * 64)
    restore(dump, home.sqlite_file)
    with closing(sqlite3.connect(home.sqlite_file)) as connection:
        before = {name: table_of(connection, name) for name in tables_of(connection)}
    assert all(before[table] for table in ("applications", "placements", "salaries", "institutions", "crawls"))

    open_store(home).dispose()
    with closing(sqlite3.connect(home.sqlite_file)) as connection:
        for name, rows in before.items():
            now = table_of(connection, name)
            assert name == "alembic_version" or all(
                old.items() <= new.items() for old, new in zip(rows, now, strict=True)
            )
    sizes = store_status(home)["tables"]
    for source in FIXTURES.glob("stores/sources/*"):
        crawl(home, source.name, source)
    assert store_status(home)["tables"] == sizes


def tables_of(connection):
    return [name for [name] in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def table_of(connection, name):
    connection.row_factory = sqlite3.Row
    return [dict(row) for row in connection.execute(f"SELECT * FROM {name} ORDER BY 1")]
