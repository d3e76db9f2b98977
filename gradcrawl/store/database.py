"""Opens the store, on SQLite or PostgreSQL, and turns its failures into messages."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, StaticPool, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.store.versions import bring_up_to_date, is_current, migrate

LOCK_WAIT_SECONDS = 900  # SQLite has one writer at a time, and a crawl of files is one transaction
EMPTY_STORE = "The store is empty. Fill it with `gradrank run --live` or `gradrank run --from DIR`."


class StoreError(UserError):
    """The database failed: it is full, locked, damaged or out of reach."""


def store_exists(home: Home) -> bool:
    return bool(home.server_url) or home.sqlite_file.exists()


def open_store(home: Home, *, create: bool = False, lock_wait: float = LOCK_WAIT_SECONDS) -> Engine:
    if not create and not store_exists(home):
        raise UserError(EMPTY_STORE)
    home.path.mkdir(parents=True, exist_ok=True)
    try:
        engine = create_engine(home.server_url or URL.create("sqlite", database=str(home.sqlite_file)))
    except (ArgumentError, ValueError):
        # The cause is left out, since it can quote the password.
        raise UserError("GRADCRAWL_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE.") from None
    except ImportError:
        raise UserError("The database's driver is missing. For PostgreSQL, install the `postgres` extra.") from None
    if engine.name == "sqlite":
        event.listen(engine, "connect", lambda connection, _: _configure_sqlite(connection, lock_wait))
    event.listen(engine, "handle_error", _explain)
    bring_up_to_date(engine)
    return engine


def open_to_read(home: Home) -> Engine:
    """Also opens a store that cannot be written, as on a read-only disk."""
    writable = all(os.access(path, os.W_OK) for path in (home.path, home.sqlite_file))
    if writable or home.server_url or not store_exists(home):
        return open_store(home)
    # SQLite cannot make its log here. With none, no crawl has the store open, and the file holds everything.
    mode = "mode=ro" if Path(f"{home.sqlite_file}-wal").exists() else "immutable=1"
    engine = _engine_of(f"{home.sqlite_file.as_uri()}?{mode}")
    with engine.connect() as connection:
        if is_current(connection):
            return engine
    # An older format is migrated in a copy with no name, which SQLite deletes on closing.
    copy = _engine_of("")
    with closing(engine.raw_connection()) as source, copy.begin() as connection:
        try:
            source.backup(connection.connection.driver_connection)
        except sqlite3.Error as error:
            raise StoreError(
                f"The store is read-only and of an older format, and copying it failed: {error}."
            ) from None
        migrate(connection)
    engine.dispose()
    return copy


def _engine_of(uri: str) -> Engine:
    engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(uri, uri=True), poolclass=StaticPool)
    event.listen(engine, "handle_error", _explain)
    return engine


def _configure_sqlite(connection: Any, lock_wait: float) -> None:
    # Unregistered, every None and bool takes the driver's slow path, which is a third of the cost of a write.
    sqlite3.register_adapter(type(None), dict[None, None]().get)
    sqlite3.register_adapter(bool, int)
    connection.execute(f"PRAGMA busy_timeout = {round(lock_wait * 1000)}")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA cache_size = -32768")


def _explain(context: ExceptionContext) -> None:
    if isinstance(context.sqlalchemy_exception, DBAPIError):
        cause = str(context.original_exception).partition("\n")[0].rstrip(".")  # later lines quote the row
        if _may_be_a_full_disk(context.original_exception):
            cause += ". Check that the disk has free space"
        raise StoreError(f"The store cannot be used: {cause}.") from None


def _may_be_a_full_disk(error: BaseException) -> bool:
    sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without its detail
    return sqlite_code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or getattr(error, "sqlstate", "") == "53100"
