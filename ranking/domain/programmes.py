"""A programme is a school, a field and a degree."""

import re
from typing import Literal, get_args

Degree = Literal["masters", "phd", "mba", "mfa", "doctorate", "other"]
Track = Literal["professional", "academic"]

TRACKS: tuple[Track, ...] = get_args(Track)
DEFAULT_DEGREE = "masters"

# The columns that name a programme, and the groups that it belongs to. A family is a two-digit CIP series.
PROGRAMME = ["unitid", "field", "degree"]
DEPARTMENT = ["unitid", "field"]
FAMILY = ["unitid", "family"]
AIM = ["field", "degree"]  # whatever the track

BUSINESS = "52.02"
DEGREE_WORDS = {
    "phd": r"\bph\.? ?d\b",
    "mba": r"\bm\.?b\.?a\b",
    "mfa": r"\bm\.?f\.?a\b",
    "doctorate": r"\b(j\.?d|m\.?d|psy\.?d|ed\.?d|dnp|dpt|pharm\.?d|dds|dvm)\b",
    "masters": r"\b(master'?s?|m\.?sc?|m\.?a|llm)\b",
}


def named_degree(field_text: str) -> str | None:
    return next((degree for degree, words in DEGREE_WORDS.items() if re.search(words, field_text, re.IGNORECASE)), None)


def field_for_degree(field: str, degree: str | None) -> str:
    """An MBA is one degree, whatever its concentration."""
    return BUSINESS if degree == "mba" and field.startswith(BUSINESS[:3]) else field
