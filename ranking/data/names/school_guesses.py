"""The last resort for a text in which no name was found: it may be one name, mistyped or cut short."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ranking.data.names.school_search import QUALIFIERS, SchoolMatch

FEWEST_LETTERS = 4  # beside the words that every name has
LETTERS_PER_SLIP = 6
DOMINANT = 0.75  # share of the weight of all candidates
_GENERIC = frozenset(["university", "college", "institute", "state", "technology", "school"])


class Guesser:
    def __init__(self, names: Mapping[str, tuple[SchoolMatch, float]]) -> None:
        """`names` gives each well-known name's answer and weight."""
        self._names = {name.replace(" ", ""): entry for name, entry in names.items()}
        self._unspaced = sorted(self._names)
        self._sorted = sorted(names)

    def mistyped(self, words: list[str]) -> SchoolMatch | None:
        """The answer whose name is within a slip or two."""
        if (letters := _telling_letters(words)) < FEWEST_LETTERS:
            return None
        slips = max(1, min(3, letters // LETTERS_PER_SLIP))
        near = process.extract("".join(words), self._unspaced, scorer=OSA.distance, score_cutoff=slips)
        kept = QUALIFIERS.intersection(words)  # nobody mistypes Eastern as Western
        return self._dominant(
            name for name, cost, _ in near if cost == near[0][1] and all(word in name for word in kept)
        )

    def completed(self, words: list[str]) -> SchoolMatch | None:
        """The answer whose name starts so, and needs the fewest more words."""
        names = self.starting(words) if _telling_letters(words) >= FEWEST_LETTERS else []
        fewest = min((name.count(" ") for name in names), default=0)
        return self._dominant(name.replace(" ", "") for name in names if name.count(" ") == fewest)

    def starting(self, words: list[str]) -> list[str]:
        start = " ".join(words)
        return self._sorted[bisect_left(self._sorted, start) : bisect_left(self._sorted, f"{start}~")]

    def _dominant(self, names: Iterable[str]) -> SchoolMatch | None:
        weights = dict(self._names[name] for name in names)
        return next((answer for answer in weights if weights[answer] >= DOMINANT * sum(weights.values())), None)


def _telling_letters(words: list[str]) -> int:
    """A lone word counts for a letter less, since it may be initials."""
    return sum(len(word) for word in words if word not in _GENERIC) - (len(words) == 1)
