"""Runs a spider's readers and the record stages in this process, which is far quicker than a crawl."""

import re
from collections import Counter
from io import BytesIO

from gradcrawl.files.documents import Document, find_documents
from gradcrawl.records.anonymize import Anonymizer
from gradcrawl.records.validate import validate
from gradcrawl.store.database import open_store
from gradcrawl.store.schema import crawl_priorities
from tests.crawling import Crawling
from tests.support import CANARY


class Read(list):
    """The records as the store would get them, with what was `dropped`."""

    def __init__(self, spider, documents):
        self.dropped = Counter()
        anonymize = Anonymizer(b"test", spider.name)
        for batch in spider.read_all(documents):
            self += anonymize(validate(batch)).records()
            self.dropped += batch.dropped

    def count_of(self, column):
        return Counter(record.get(column) for record in self)

    def values(self, *columns):
        return [tuple(record.get(column) for column in columns) for record in self]

    def distinct(self):
        self[:] = {record["key"]: record for record in self}.values()
        return self


def read_path(spider, path, **arguments):
    return Read(spider(**arguments), find_documents(path, spider.suffixes))


def read_texts(spider, files, **arguments):
    contents = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    return Read(spider(**arguments), [Document(name, lambda raw=raw: BytesIO(raw)) for name, raw in contents.items()])


def stated(record):
    return {name: value for name, value in record.items() if value is not None and name not in ("key", "applicant")}


def set_priorities(home, *schools):
    """Each school is a name, a priority and whether it has data."""
    engine = open_store(home, create=True)
    with engine.begin() as connection:
        connection.execute(crawl_priorities.insert().values([(n, *school) for n, school in enumerate(schools)]))
    engine.dispose()


def crawl_live(home, spider, *arguments, check=True):
    """Crawls at DEBUG, and fails if anything that names a person reaches the log or the home folder."""
    options = [part for argument in arguments for part in ("-a", argument)]
    result = Crawling(spider, "-L", "DEBUG", *options).wait()
    assert not (check and result.code), result.told
    written = [path.read_bytes() for path in home.path.rglob("*") if path.is_file()]
    lines = b"\n".join([result.told.encode(), *written]).splitlines()
    assert [line for line in lines if CANARY.search(line) or re.search(rb"uid=\d", line)] == []
    return result
