import itertools
import multiprocessing
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import blake2b

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Engine, MetaData, NullPool, create_engine, event

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.store.database import open_store
from gradcrawl.store.schema import crawl_marks, crawls, metadata
from gradcrawl.store.status import store_status
from gradcrawl.store.versions import REVISIONS, migrate
from tests.support import FIXTURES, crawl, gradrank, record, stored

FIRST = FIXTURES / "stores/0001.sql"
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


def released_store(home, dump, tmp_path):
    """Each dump is of a crawl of `stores/sources`, under a key of 64 zeros. Returns what it holds."""
    home.path.mkdir()
    home.key_file.write_text("0" * 64)
    released = released_tables(dump, tmp_path)
    with engine_of(home).begin() as connection:
        released.create_all(connection)
        for name, rows in contents(Home(tmp_path), "released.sqlite").items():
            if rows:
                connection.execute(released.tables[name].insert(), rows)
        if home.server_url:
            connection.exec_driver_sql("SELECT setval('crawls_id_seq', max(id)) FROM crawls")
    return contents(home)


def engine_of(home, name="store.sqlite"):
    url = home.server_url if name == "store.sqlite" else None
    return create_engine(url or f"sqlite:///{home.path / name}", poolclass=NullPool)


def contents(home, name="store.sqlite"):
    tables = MetaData()
    with engine_of(home, name).connect() as connection:
        tables.reflect(connection)
        return {
            name: [dict(row) for row in connection.execute(table.select().order_by(*table.primary_key)).mappings()]
            for name, table in tables.tables.items()
        }


def holds(home, before):
    now = contents(home)
    pairs = (pair for name in before.keys() - {"alembic_version"} for pair in zip(before[name], now[name], strict=True))
    return all(old.items() <= new.items() for old, new in pairs)


@each_release
def test_a_released_store_opens_whole_and_knows_its_records_again(any_home, dump, tmp_path):
    before = released_store(any_home, dump, tmp_path)
    assert all(before[table] for table in ("applications", "placements", "salaries", "institutions", "crawls"))
    sizes = store_status(any_home)["tables"]
    assert holds(any_home, before)
    for source in FIXTURES.glob("stores/sources/*"):
        if source.name in {row["spider"] for row in before["crawls"]}:
            crawl(any_home, source.name, source)
    assert store_status(any_home)["tables"] == sizes


def test_a_supervisors_name_that_the_first_format_stored_is_cut(any_home, tmp_path):
    released_store(any_home, FIRST, tmp_path)
    with engine_of(any_home).begin() as connection:
        connection.exec_driver_sql("UPDATE placements SET employer = 'Postdoc at Alder University under Zqname'")
    assert {row["employer"] for row in stored(any_home, "placements")} == {"Postdoc at Alder University"}


def _migrate_until(home, statements):
    count = itertools.count(1)
    event.listen(Engine, "after_cursor_execute", lambda *_: next(count) == statements and os._exit(9))
    open_store(home)


def test_a_migration_that_is_killed_at_any_step_leaves_the_store_as_it_was(any_home, tmp_path):
    before = released_store(any_home, FIRST, tmp_path)
    import alembic.command  # noqa: F401  # once, and not in each process

    for statements in itertools.count(1, 5):
        process = multiprocessing.get_context("fork").Process(target=_migrate_until, args=[any_home, statements])
        process.start()
        process.join()
        if process.exitcode != 9:
            break
        assert contents(any_home) == before
    assert (process.exitcode, statements > 30) == (0, True)
    assert holds(any_home, before)


@pytest.fixture
def rates(any_home, tmp_path):
    """A folder that a store of the first format was crawled from. The dump has the hash of another path."""
    released_store(any_home, FIRST, tmp_path)
    folder = shutil.copytree(FIXTURES / "stores/sources/admission_table", tmp_path / "rates")
    target = blake2b(bytes(folder), key=b"0" * 64, digest_size=8).hexdigest()
    with engine_of(any_home).begin() as connection:
        connection.execute(crawl_marks.update().filter_by(spider="admission_table").values(target=target))
    return folder


def test_a_table_that_the_first_format_stored_can_be_corrected(any_home, rates):
    before = stored(any_home, "admission_rates")
    school, [file] = before[0]["school"], rates.iterdir()
    file.write_text(file.read_text().replace(school, "Corrected College"))
    crawl(any_home, "admission_table", rates)
    schools = [row["school"] for row in stored(any_home, "admission_rates")]
    assert (len(schools), school in schools) == (len(before), False)


def test_where_two_crawls_have_one_size_no_row_is_removed_on_a_guess_and_the_user_is_told(any_home, rates):
    with engine_of(any_home).begin() as connection:
        other = connection.execute(crawls.select().filter_by(spider="admission_table")).mappings().one()
        connection.execute(crawls.insert(), {name: value for name, value in other.items() if name != "id"})
    before, [file] = stored(any_home, "admission_rates"), rates.iterdir()
    header, first, *rest = file.read_text().splitlines()
    file.write_text("\n".join([header, f"New {first.lstrip(chr(34))}", *rest]))
    assert "1 records from before the upgrade" in crawl(any_home, "admission_table", rates).told
    assert len(stored(any_home, "admission_rates")) == len(before) + 1


def test_a_source_that_the_first_format_stored_can_be_forgotten(any_home, rates):
    crawl(any_home, "admission_table", FIXTURES / "stores/sources/admission_table")
    before = stored(any_home, "admission_rates")
    for source, left in ((FIXTURES / "stores/sources/admission_table", before), (rates, [])):
        gradrank(any_home, "forget", "admission_table", "--source", source, "--yes")
        assert stored(any_home, "admission_rates") == left
