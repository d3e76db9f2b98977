"""Adds programme facts, stipends and the LSAT."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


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


def _create_records(name: str, *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        sa.Column("key", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("crawl_id", sa.Integer),
        sa.Column("no_training", sa.Boolean, nullable=False, server_default=sa.false()),
        *columns,
    )
