"""What every matcher does to typed text before looking it up."""

import csv
import html
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

LONGEST_NAME = 300  # characters; what follows is not read

# What is left of a dash or a quote after being decoded wrongly more than once, and past repair.
_DEBRIS = re.compile(r"[ÃÂâà][^\x00-\x7f]+")
_GLUED_INITIALS = ("u", "uc", "ut", "uw")  # UMiami, UTAustin
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_DOTTED = re.compile(r"\b(?:[a-z]\.){2,}(?:[a-z]\b)?")
_SPELLED_OUT = str.maketrans({"&": " and ", "'": "", "’": "", "`": "", "ʻ": "", "ø": "o", "ł": "l", "–": "-", "—": "-"})


def fold(text: str) -> str:
    """Lower case without accents, entities, apostrophes or the dots in initials."""
    text = text[:LONGEST_NAME]
    if "&" in text and ";" in text:
        text = html.unescape(text.lower())
    if not text.isascii():
        from ftfy import fix_encoding  # slow to import, and few names need it

        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", _DEBRIS.sub(" ", fix_encoding(text))))
    return _DOTTED.sub(lambda initials: initials[0].replace(".", "") + " ", text.casefold().translate(_SPELLED_OUT))


def data_rows(name: str, package: str = __package__) -> list[dict[str, str]]:
    """The rows of one of a package's lookup tables."""
    with (files(package) / "tables" / name).open(encoding="utf-8") as table:
        return list(csv.DictReader(table))


@cache
def word_list(table: str, kind: str) -> frozenset[str]:
    return frozenset(word for row in data_rows(table) if row["kind"] == kind for word in listed(row["words"]))


def listed(cell: str) -> list[str]:
    return cell.split("|") if cell else []


def phrases(words: Sequence[str], longest: int) -> Iterator[tuple[int, int, str]]:
    """Every run of up to `longest` words, with its start and end."""
    for start, phrase in enumerate(words):
        yield start, start + 1, phrase
        for end in range(start + 1, min(len(words), start + longest)):
            phrase = f"{phrase} {words[end]}"
            yield start, end + 1, phrase


class Speller:
    """Mends one word at a time, so that a typo never turns one whole name into another."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        """`weights` holds every known word. A typo is mended only towards a word that weighs more than 0."""
        self._weights = weights
        self._targets = [word for word, weight in weights.items() if weight > 0 and len(word) > 3]
        self._mended = lru_cache(1 << 14)(self._mend)

    def __contains__(self, word: str) -> bool:
        return word in self._weights

    def mend(self, word: str) -> list[str]:
        return [word] if word in self._weights or len(word) < 5 or not word.isalpha() else self._mended(word)

    def _mend(self, word: str) -> list[str]:
        slips = 1 if len(word) < 8 else 2
        near = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=slips, limit=None)
        # People rarely get the first letter wrong, so that counts as a slip of its own.
        costs = {found: cost + (found[0] != word[0]) / 2 for found, cost, _ in near}
        best = min(costs, key=lambda found: (costs[found], -self._weights[found]), default=None)
        if best and costs[best] <= 1:
            return [best]
        if halves := self._unglued(word):
            return halves
        if best and costs[best] <= slips + (len(word) > 6) / 2:
            return [best]
        return [self._unstuttered(word) or self._completed(word)]

    def _unglued(self, word: str) -> list[str]:
        for cut in range(1, len(word) - 3):
            first = (
                word[:cut] in _GLUED_INITIALS
                if cut < 3
                else word[:cut] in self and (cut > 4 or self._weights[word[:cut]])
            )
            if first and self._weights.get(word[cut:]):
                return [word[:cut], word[cut:]]
        return []

    def _unstuttered(self, word: str) -> str | None:
        """A form's autocompletion leaves the end of a word behind it: Michiganigan."""
        starts = (word[:cut] for cut in range(len(word) - 2, 4, -1))
        return next((start for start in starts if self._weights.get(start) and word.endswith(start[-3:])), None)

    def _completed(self, word: str) -> str:
        longer = [target for target in self._targets if target.startswith(word)] if len(word) > 5 else []
        return max(longer, key=self._weights.__getitem__, default=word)
