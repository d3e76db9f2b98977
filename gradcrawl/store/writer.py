"""One crawl's writes, counts and checkpoints."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from hashlib import blake2b
from typing import Any

from sqlalchemy import Connection, Engine, Row, select

from gradcrawl.home import Home
from gradcrawl.items import Batch
from gradcrawl.store.changes import Changes
from gradcrawl.store.database import open_store, store_exists
from gradcrawl.store.files import Ledger, Reading, latest_releases
from gradcrawl.store.locks import advisory_lock
from gradcrawl.store.schema import crawl_marks, crawl_priorities, crawls
from gradcrawl.store.secret_check import store_secret
from gradcrawl.store.upsert import insert_into, upsert


@dataclass
class Counts:
    stored: int = 0
    unchanged: int = 0
    dropped: Counter[str] = field(default_factory=Counter)

    @property
    def read(self) -> int:
        return self.stored + self.unchanged + self.dropped.total()


class CrawlWriter:
    """The store is opened on first use, so a crawl that fails at once creates none.

    A scrapyd `job` is the exception, since the store is where the scheduler learns how it ended.
    """

    def __init__(self, home: Home, spider: str, target: str, *, all_or_nothing: bool, job: str | None = None) -> None:
        self.home = home
        self.spider = spider
        self.all_or_nothing = all_or_nothing  # otherwise each batch is committed as it comes
        self.job = job
        self.counts = Counts()
        self.unchanged_files = 0
        self.changes = Changes()
        self.ledger: Ledger | None = None
        self._reading: Reading | None = None
        self.last_keys: list[int] = []  # of the batch that was written last
        self._before_commit: list[Callable[[Connection], None]] = []
        self._target = target
        self._started_at = _now()
        self._committed = Counts()
        self._new_checkpoints: dict[str, Any] = {}
        self._earlier_checkpoints: dict[str, Any] | None = None  # while a transaction is open

    @cached_property
    def engine(self) -> Engine:
        return open_store(self.home, create=True)

    @cached_property
    def secret(self) -> bytes:
        return store_secret(self.home, self.engine)

    @cached_property
    def target(self) -> str:
        """What checkpoints are kept under. It is hashed, since a path can hold a person's name."""
        return blake2b(self._target.encode(errors="replace"), key=self.secret, digest_size=8).hexdigest()

    @cached_property
    def connection(self) -> Connection:
        return self.engine.connect()

    @cached_property
    def crawl_id(self) -> int:
        """Committed before any record, so that a killed crawl shows as unfinished."""
        _ = self.secret  # a store with another key is refused before anything is written
        start = crawls.insert().values(spider=self.spider, started_at=self._started_at)
        crawl_id = self.connection.execute(start.returning(crawls.c.id)).scalar_one()
        self.connection.commit()
        return crawl_id

    def start(self, reading: Reading) -> None:
        """The batches until the next commit come from these files."""
        self._reading = reading

    def latest_releases(self) -> dict[str, str]:
        return latest_releases(self.connection, self.spider) if store_exists(self.home) else {}

    def write(self, batch: Batch) -> None:
        batch.fill("source", self.spider)
        batch.fill("crawl_id", self.crawl_id)
        if self._reading and batch.size:
            self.ledger = self.ledger or Ledger(self._reading, self.connection, self.spider, self.secret, self.changes)
            self.ledger.enter(batch)
        if batch.before_commit and batch.before_commit not in self._before_commit:
            advisory_lock(self.connection, batch.table)
            self._before_commit.append(batch.before_commit)
            self.all_or_nothing = True  # the step is slow, so it runs once, and no build sees the rows before it
        self.last_keys = batch.column("key")
        changed = upsert(self.connection, batch)
        self.counts.stored += changed
        self.counts.unchanged += batch.size - changed
        self.counts.dropped += batch.dropped
        if not self.all_or_nothing:
            self._commit()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """In a live crawl, stores what is written inside whole or not at all."""
        if self.all_or_nothing:
            yield
            return
        self._earlier_checkpoints, self.all_or_nothing = dict(self._new_checkpoints), True
        try:
            yield
            self._commit()
            self._earlier_checkpoints = None
        finally:
            self._undo_transaction()
            self._before_commit, self.all_or_nothing = [], False

    def finish(self) -> None:
        self._undo_transaction()  # a CLOSESPIDER limit can end the crawl in the midst of one
        self._end(None)

    def abandon(self, error: str) -> None:
        """Undo what is not yet committed, and record why."""
        self._undo_transaction()
        self._undo()
        if self.all_or_nothing:
            self._new_checkpoints = {}  # they stand for the rows that are being undone
        if self.job or store_exists(self.home):
            self._end(error)

    def close(self) -> None:
        if connection := vars(self).pop("connection", None):
            connection.close()
        if "engine" in vars(self):
            self.engine.dispose()

    def checkpoint(self, name: str) -> Any:
        if name in self._new_checkpoints or not store_exists(self.home):
            return self._new_checkpoints.get(name)
        query = select(crawl_marks.c.value).filter_by(spider=self.spider, target=self.target, name=name)
        return self.connection.scalar(query)

    def set_checkpoint(self, name: str, value: Any) -> None:
        self._new_checkpoints[name] = value

    def priorities(self) -> Sequence[Row[Any]]:
        order = crawl_priorities.c.priority.desc(), crawl_priorities.c.unitid
        return self.connection.execute(select(crawl_priorities).order_by(*order)).all()

    def _end(self, error: str | None) -> None:
        if self.job:
            self.set_checkpoint(f"job {self.job}", {"crawl": self.crawl_id, "unchanged_files": self.unchanged_files})
        self._commit(finished_at=_now(), error=error)

    def _undo_transaction(self) -> None:
        if self._earlier_checkpoints is not None:
            self._undo()
            self._new_checkpoints, self._earlier_checkpoints = self._earlier_checkpoints, None
            self.all_or_nothing = False

    def _undo(self) -> None:
        self.counts, self._before_commit = deepcopy(self._committed), []
        self._reading = self.ledger = None
        if "connection" in vars(self):
            self.connection.rollback()

    def _commit(self, **outcome: Any) -> None:
        crawl_id, connection = self.crawl_id, self.connection
        if self.ledger:
            self.ledger.settle()
        self._reading = self.ledger = None
        for step in self._before_commit:
            step(connection)
        for name, value in self._new_checkpoints.items():
            row = insert_into(connection, crawl_marks).values(
                spider=self.spider, target=self.target, name=name, value=value
            )
            connection.execute(row.on_conflict_do_update(index_elements=crawl_marks.primary_key, set_={"value": value}))
        counts = {**vars(self.counts), "read": self.counts.read}
        connection.execute(crawls.update().filter_by(id=crawl_id).values(**counts, **outcome))
        connection.commit()
        self._committed, self._new_checkpoints = deepcopy(self.counts), {}


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
