"""Where a programme's graduates went, as it is served."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

FOLDER = "employers"
FILE = "destinations.json"


@dataclass(frozen=True)
class Tally:
    name: str
    people: int


@dataclass(frozen=True)
class Group:
    """Graduates known from one kind of source. The kinds overlap and have different biases, so they are never added."""

    people: int
    sectors: list[Tally]  # faculty, postdoc, government, industry
    employers: list[Tally]
    median_wage: int | None  # base pay in constant dollars, where at least five are known
    note: str  # who is counted, and who is not


@dataclass(frozen=True)
class Destination:
    first_jobs: Group | None  # from departments' lists and profiles
    faculty: Group | None  # professors who trained here
    sponsored: Group | None  # foreign graduates sponsored for a green card


class Destinations:
    def __init__(self, groups: dict[str, Any]) -> None:
        self._groups = groups

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(json.loads((folder / FOLDER / FILE).read_bytes()))

    def of(self, unitid: int, field: str, degree: str) -> Destination:
        """Where a programme has too few sponsored graduates, those of the whole school stand in."""
        programme = f"{unitid} {field} {degree}"
        return Destination(
            self._group(f"first_jobs {programme}"),
            self._group(f"faculty {programme}"),
            self._group(f"sponsored {programme}") or self._group(f"sponsored {unitid}"),
        )

    def _group(self, key: str) -> Group | None:
        if not (group := self._groups.get(key)):
            return None
        return Group(**group | {name: [Tally(*each) for each in group[name]] for name in ("sectors", "employers")})
