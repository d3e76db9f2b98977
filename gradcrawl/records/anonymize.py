"""Turns ids into keyed hashes and notes into flags, and removes every field that the store has no place for."""

from gradcrawl.items import Batch
from gradcrawl.records.contacts import remove_contacts
from gradcrawl.records.keys import Keys
from gradcrawl.records.notes import reduce_notes
from gradcrawl.records.specs import RECORD_SPECS

PERSON_COLUMN = {table: spec.person for table, spec in RECORD_SPECS.items() if spec.person}


class Anonymizer:
    """Takes validated batches. One serves a whole crawl, since it numbers the equal records of each file."""

    def __init__(self, secret: bytes, source: str) -> None:
        self.keys = Keys(secret, source)

    def __call__(self, batch: Batch) -> Batch:
        spec = RECORD_SPECS[batch.table]
        reduce_notes(batch)
        for name, column in spec.columns.items():
            if column.typed_name and name in batch.columns:
                batch.columns[name] = remove_contacts(batch.columns[name])
                if column.required:
                    batch.keep(batch.columns[name], reason=f"no valid {name}")
        kept = ["no_training", *spec.cleaners]
        if spec.person and "person" in batch.columns:
            batch.columns[spec.person] = self.keys.of_ids(batch.columns["person"], "person")
            kept.append(spec.person)
        keys = self.keys.of_records(batch)
        batch.by_content = not (spec.unique or "id" in batch.columns)
        batch.columns = {"key": keys} | {name: batch.columns[name] for name in kept if name in batch.columns}
        return batch
