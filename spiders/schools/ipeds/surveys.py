"""The IPEDS tables, and how their file names carry the year."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Survey:
    name: str
    file: str
    holds: str
    measures: str = ""
    by: str | None = None
    money: bool = False
    succeeded_by: str | None = None

    @property
    def columns(self) -> list[str]:
        return surveys()[self.succeeded_by].columns if self.succeeded_by else self.measures.split()

    def stem(self, year: int) -> str:
        return self.file.format(year=year, fiscal=f"{(year - 1) % 100:02}{year % 100:02}")

    def year_of(self, stem: str) -> int | None:
        """The year in a file name of this table. F2223 is the fiscal year that ends in 2023."""
        pattern = self.file.format(year=r"20(\d\d)", fiscal=r"\d\d(\d\d)") + r"(?![a-z\d])(?!_(?!rv))"
        found = re.match(pattern, stem, re.IGNORECASE)
        return 2000 + int(found[1]) if found else None


@cache
def surveys() -> dict[str, Survey]:
    listed = tomllib.loads(files(__package__).joinpath("surveys.toml").read_text(encoding="utf-8"))
    return {name: Survey(name, **details) for name, details in listed.items()}


def identify(stem: str) -> tuple[Survey, int] | None:
    return next(((survey, year) for survey in surveys().values() if (year := survey.year_of(stem))), None)
