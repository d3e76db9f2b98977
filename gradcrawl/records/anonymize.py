"""Turns ids into keyed hashes and notes into flags, and removes every field that the store has no place for."""

from gradcrawl.items import Batch
from gradcrawl.records.contacts import NAME_COLUMNS, remove_contacts
from gradcrawl.records.keys import Keys
from gradcrawl.records.notes import reduce_notes
from gradcrawl.records.specs import RECORD_SPECS

PERSON_COLUMN = {"applications": "applicant", "events": "visitor"}


class Anonymizer:
    """Takes validated batches. One serves a whole crawl, since it numbers the equal records of each file."""

    def __init__(self, secret: bytes, source: str) -> None:
        self.keys = Keys(secret, source)

    def __call__(self, batch: Batch) -> Batch:
        kind = RECORD_SPECS[batch.table]
        reduce_notes(batch)
        remove_contacts(batch)
        for name in NAME_COLUMNS.get(batch.table, ()):
            if name in kind.required:
                batch.keep(batch.column(name), reason=f"no valid {name}")
        kept = ["no_training", *kind.cleaners]
        if "person" in batch.columns and (hashed := PERSON_COLUMN.get(batch.table)):
            batch.columns[hashed] = self.keys.of_ids(batch.columns["person"], "person")
            kept.append(hashed)
        keys = self.keys.of_records(batch)
        batch.columns = {"key": keys} | {name: batch.columns[name] for name in kept if name in batch.columns}
        return batch
