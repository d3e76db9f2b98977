"""What a crawl or `gradrank forget` did to records that were already stored."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Changes:
    removed: Counter[str] = field(default_factory=Counter)  # by table
    overwritten: int = 0  # removed though another file gives them, since they held this one's values
    shared: int = 0  # not removed, since another file gives them
    copied: int = 0  # taken for another table's
    kept_apart: int = 0  # equal to another table's, and stored again
    unclaimed: int = 0  # of format 0001, and in no file that has been read since
