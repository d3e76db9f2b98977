"""Streams the JSON object that maps each school to a list of its decisions."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any

import ijson

from gradcrawl.errors import TableError
from gradcrawl.files.documents import MEGABYTE, Document, check_size
from gradcrawl.items import Batch
from gradcrawl.tables.reader import CHUNK_ROWS

COLUMNS = {"result": "decision", "matriculating_year": "year", "lsat": "lsat", "gpa": "gpa"}
SHAPE = ("start_map", "start_array", "start_map")  # the schools, one's decisions, a decision
DEEPEST = 20
BLOCK = 1 << 16  # larger ones are slower
LARGEST = 1024 * MEGABYTE

Event = tuple[str, Any]


def read_decisions(document: Document) -> Iterator[Batch]:
    depth, school, key = 0, "", ""
    decision: dict[str, Any] = {}
    schools: list[str] = []
    decisions: list[dict[str, Any]] = []
    for events in _events(document):
        for event, value in events:
            if event == "map_key":
                key = value
            elif event == "end_map" or event == "end_array":
                depth -= 1
                if depth == 2:
                    schools.append(school)
                    decisions.append(decision)
                    decision = {}
            elif depth < len(SHAPE):
                if event != SHAPE[depth]:
                    raise TableError(f"{document.label} does not map each school to a list of its decisions.")
                if depth == 1:
                    school = key
                depth += 1
            elif event == "start_map" or event == "start_array":
                depth += 1
                if depth > DEEPEST:
                    raise TableError(f"{document.label} is nested past the limit of {DEEPEST} levels.")
            elif depth == len(SHAPE) and key in COLUMNS:
                decision[key] = value
        if len(decisions) >= CHUNK_ROWS:
            yield _batch(schools, decisions, document)
            schools, decisions = [], []
    yield _batch(schools, decisions, document)


def _batch(schools: list[str], decisions: list[dict[str, Any]], document: Document) -> Batch:
    columns = {name: [each.get(key) for each in decisions] for key, name in COLUMNS.items()}
    return Batch("applications", columns | {"school": schools}, document.name)


def _events(document: Document) -> Iterator[list[Event]]:
    """Those in each block. `ijson.items` would hold a whole school, and a value of any length."""
    events = ijson.sendable_list()
    # Without `use_float`, ijson 3.6 crashes the process on a number of thousands of digits.
    parser = ijson.basic_parse_coro(events, use_float=True)
    with document.gunzipping() as stream:
        try:
            while block := stream.read(BLOCK):
                check_size(f"{document.label}, unpacked,", stream.tell(), LARGEST)
                if block.endswith((b"N", b"Na")):
                    block += stream.read(2)
                parser.send(block.removeprefix(BOM_UTF8).replace(b"NaN", b"null"))  # as Python writes a missing number
                if not events and len(block) >= BLOCK:
                    raise TableError(
                        f"{document.label} holds a value that is longer than the limit of {BLOCK // 1024} KB."
                    )
                yield events
                events.clear()
            parser.close()
        except (ijson.JSONError, ValueError):
            raise TableError(f"{document.label} is not JSON, or is damaged or cut short.") from None
    yield events
