"""Recognises a table's header row."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from gradcrawl.errors import UserError

Headers = Mapping[str, Sequence[str]]  # each wanted column's other headers, the best first
Required = Collection[str | tuple[str, ...]]  # of a tuple, one column is enough

# Only notes that leave the meaning alone: `Salary (EUR)` and `Salary ($k)` are not `salary`.
_NOTE = re.compile(
    r"[(\[](usd|us\$|\$|in usd|months|optional|required|[\d.]+ ?[-–] ?[\d.]+|out of 4(\.0+)?|4\.0+( scale)?)[)\]]\s*$"
)


def fold(header: str) -> str:
    # One Windows-1252 byte in a UTF-8 file turns its byte order mark into letters.
    plain = unicodedata.normalize("NFKC", header[:200].removeprefix("ï»¿")).casefold()
    return re.sub(r"[^\w€£¥₹]|_", "", _NOTE.sub("", plain))


@dataclass(frozen=True)
class Wanted:
    aliases: dict[str, list[str]]
    required: list[tuple[str, ...]]

    @classmethod
    def of(cls, headers: Headers, required: Required, mapped: Mapping[str, str]) -> "Wanted":
        if unknown := sorted(mapped.keys() - headers.keys()):
            raise UserError(f"`-a columns=` cannot set {', '.join(unknown)}. It can set {', '.join(headers)}.")
        taken = set(map(fold, mapped.values()))
        aliases = {
            name: [each for each in map(fold, [name, *others]) if each not in taken] for name, others in headers.items()
        }
        aliases |= {name: [fold(header)] for name, header in mapped.items()}
        return cls(aliases, [(each,) if isinstance(each, str) else each for each in [*required, *mapped]])

    def positions(self, cells: Sequence[str]) -> dict[str, int]:
        """Where each wanted column is, if these cells are the header. A cell serves the first column that knows it."""
        free = {fold(cell): position for position, cell in reversed(list(enumerate(cells))) if cell}
        found = {}
        for name, aliases in self.aliases.items():
            if alias := next((each for each in aliases if each in free), None):
                found[name] = free.pop(alias)
        return found

    def missing(self, positions: Mapping[str, int]) -> list[tuple[str, ...]]:
        return [names for names in dict.fromkeys(self.required) if not any(name in positions for name in names)]


def repeated(cells: Sequence[str], positions: Mapping[str, int]) -> list[str]:
    """The wanted columns whose header is there twice."""
    folded = list(map(fold, cells))
    return [name for name, position in positions.items() if folded.count(folded[position]) > 1]
