"""Lets one transaction at a time do a piece of work."""

from zlib import crc32

from sqlalchemy import Connection, func, select


def advisory_lock(connection: Connection, work: str) -> None:
    """Wait until no other transaction is doing `work`, and hold it until this one ends."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(crc32(work.encode()))))
    elif not connection.connection.in_transaction:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
