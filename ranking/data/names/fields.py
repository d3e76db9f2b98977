"""Finds the CIP series that a typed programme means, and the field that applicants know it as.

A known phrase matches when the text has all its words, in any order. People name their subject first and qualify it
afterwards, so within a `Rank` the phrase that starts earliest wins, and then the longest.
"""

import re
from collections import defaultdict
from enum import IntEnum
from functools import cache
from typing import Any

from rapidfuzz import fuzz, process

from ranking.data.names.field_words import field_key, field_words
from ranking.data.names.matcher import Matcher
from ranking.data.names.text import Speller, data_rows, fold

_CODE = re.compile(r"\s*(\d\d?)[.,](\d{1,4})\s*", re.ASCII)


class Rank(IntEnum):
    """Alone, any phrase names its subject. Beside one of a lower rank it is only a faculty, degree or qualifier."""

    SUBJECT = 0
    UMBRELLA = 1  # Biological Sciences, and the CIP list's rare series
    BROAD = 2  # Engineering, Clinical, MFA


@cache
def _merged() -> dict[str, str]:
    return {row["series"]: row["part_of"] for row in data_rows("fields.csv") if row["part_of"]}


def field_of(series: str) -> str:
    """The field that a CIP series belongs to: 11.01 and 11.07 are both 11.07."""
    return _merged().get(series, series)


def series_in(text: str) -> str | None:
    """The series of a CIP code. Spreadsheets drop its outer zeros: 9.01 is 09.01, and 14.1 is 14.10."""
    code = _CODE.fullmatch(text)
    return f"{code[1]:0>2}.{code[2][:2]:0<2}" if code else None


class FieldMatcher(Matcher[str | None]):
    unmatched = None

    def __init__(self, index: dict[str, Any]) -> None:
        """`index` comes from `ranking.data.names.field_index.index_fields`."""
        super().__init__(index)
        self._phrases: dict[str, str] = index["phrases"]
        self._titles: dict[str, str] = index["titles"]
        self._offered: dict[str, int] = index["offered"]  # schools that teach each field, most first
        self._speller = Speller(index["words"])
        self._by_rarest_word: dict[str, list[tuple[str, frozenset[str]]]] = defaultdict(list)
        for phrase in self._phrases:
            words = phrase.split()
            self._by_rarest_word[min(words, key=index["words"].get)].append((phrase, frozenset(words)))

    def match(self, text: str) -> str | None:
        """The CIP series, before merging. A CIP code stands for itself."""
        if series := series_in(text):
            return series if series in self._titles else None
        key = field_key(text)
        if key in self.index["corrections"]:
            return self.index["corrections"][key]
        return self._phrases.get(key) or self._search(field_words(text, self._speller))

    def _search(self, words: list[str]) -> str | None:
        position = {word: at for at, word in reversed(list(enumerate(words)))}
        text, ranks = f" {' '.join(words)} ", self.index["ranks"]

        def precedence(found: tuple[str, frozenset[str]]) -> tuple[int, int, int, bool, int, str]:
            phrase, needed = found
            positions = [position[word] for word in needed]
            scattered = max(positions) - min(positions) > len(needed) + 1
            rank = Rank.BROAD if scattered else ranks.get(phrase, Rank.SUBJECT)
            return rank, min(positions), -len(needed), f" {phrase} " not in text, max(positions), phrase

        candidates = [entry for word in position for entry in self._by_rarest_word.get(word, ())]
        # The CIP list's rarer names are many, and their words meet by chance.
        found = [
            (phrase, needed)
            for phrase, needed in candidates
            if needed <= position.keys()
            and (ranks.get(phrase) != Rank.UMBRELLA or f" {phrase} " in text or len(needed) == len(position))
        ]
        if found:
            return self._phrases[min(found, key=precedence)[0]]
        nouns = (word.replace("ological", "ology") for word in words)
        return next((self.index["hints"][word] for word in nouns if word in self.index["hints"]), None)

    def title(self, field: str) -> str:
        return self._titles.get(field, f"CIP {field}")

    def nearest(self, text: str, limit: int = 5) -> list[str]:
        """The taught fields whose names look most like the text."""
        fields = {phrase: field_of(series) for phrase, series in self._phrases.items()}
        common = [phrase for phrase, field in fields.items() if field in self._offered and len(phrase) > 4]
        alike = process.extract(field_key(text), common, scorer=fuzz.ratio, limit=10 * limit)
        return list(dict.fromkeys(fields[phrase] for phrase, _, _ in alike))[:limit]

    def suggest(self, prefix: str, limit: int = 8) -> list[str]:
        """The taught fields that someone who has typed this much may mean, likeliest first."""
        typed = " ".join(fold(prefix).split())
        key = field_key(prefix) or typed
        exact = self._phrases.get(key)
        titled = [field for field in self._offered if f" {typed}" in f" {self.title(field).lower()}"]
        titled.sort(key=lambda field: not self.title(field).lower().startswith(typed))
        known = {field_of(series) for phrase, series in self._phrases.items() if phrase.startswith(key)}
        fields = [*([field_of(exact)] if exact else []), *titled, *(field for field in self._offered if field in known)]
        return [field for field in dict.fromkeys(fields) if field in self._offered][:limit]
