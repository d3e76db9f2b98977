"""Brings a store to this release's format."""

from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Column, Connection, Engine, MetaData, String, Table, inspect, select

from gradcrawl.errors import UserError
from gradcrawl.store.locks import advisory_lock
from gradcrawl.store.schema import metadata

REVISIONS = ("0001", "0002")  # oldest first; listed here so that opening a current store need not import Alembic

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


def is_current(connection: Connection) -> bool:
    return _revision(connection) == REVISIONS[-1]


def bring_up_to_date(engine: Engine) -> None:
    with engine.connect() as connection:
        if is_current(connection):
            return
        if engine.name == "sqlite":
            _use_write_ahead_log(connection)
        advisory_lock(connection, "migrate")
        revision = _revision(connection)  # another process may have had its turn first
        if revision is None:
            metadata.create_all(connection)
            _version.create(connection, checkfirst=True)
            connection.execute(_version.insert().values(version_num=REVISIONS[-1]))
        elif revision != REVISIONS[-1]:
            migrate(connection)
        connection.commit()


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    # Alembic needs its scripts as files, and under scrapyd they are inside a zipped egg.
    with TemporaryDirectory() as folder:
        for part in ("", "versions"):
            Path(folder, part).mkdir(exist_ok=True)
            for script in files(__package__).joinpath("migrations", *filter(None, [part])).iterdir():
                if script.name.endswith(".py") and script.name != "__init__.py":
                    Path(folder, part, script.name).write_bytes(script.read_bytes())
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", folder)
        command.upgrade(config, "head")


def _revision(connection: Connection) -> str | None:
    revision = connection.scalar(select(_version)) if inspect(connection).has_table(_version.name) else None
    if revision is not None and revision not in REVISIONS:
        raise UserError(f"The store was written by a newer release (format {revision}). Upgrade GradRanking to use it.")
    return revision


def _use_write_ahead_log(connection: Connection) -> None:
    """Lets readers go on while a crawl writes. SQLite does not wait for its own lock on this change."""
    from filelock import FileLock

    with FileLock(f"{connection.engine.url.database}.lock"):
        connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
