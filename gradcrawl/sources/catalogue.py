"""Published copies of sources, as `catalogue.toml` lists them."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import PurePosixPath
from urllib.parse import quote


@dataclass(frozen=True)
class Copy:
    spider: str
    title: str
    terms: str
    priority: int  # a live run fetches the lowest first
    folder: str
    files: list[str]
    count: int = 1  # of files, where their name holds `{number}`
    together: bool = False  # whether its files are read as one
    name: str = ""  # of the set: what its one file is saved as, and so the `dataset` of its records
    # A format of its own:
    known_by: list[str] = field(default_factory=list)  # headers that together mark a file as being in it
    columns: dict[str, str] = field(default_factory=dict)  # the header of each of the spider's columns
    spellings: dict[str, dict[str, str]] = field(default_factory=dict)  # by column, what its cells stand for
    values: dict[str, str] = field(default_factory=dict)  # what the copy says of all its rows

    @property
    def addresses(self) -> list[str]:
        names = (name.format(number=number) for name in self.files for number in range(1, self.count + 1))
        return [f"{self.folder}/{quote(name)}" for name in names]

    @property
    def downloads(self) -> list[list[str]]:
        return [self.addresses] if self.together else [[address] for address in self.addresses]


@cache
def catalogue() -> list[Copy]:
    entries = tomllib.loads(files(__package__).joinpath("catalogue.toml").read_text("utf-8"))["copies"]
    return sorted((Copy(**entry) for entry in entries), key=lambda copy: copy.priority)


def copies_of(spider: str) -> list[Copy]:
    return [copy for copy in catalogue() if copy.spider == spider]


def saved_name(address: str) -> str | None:
    """What a copy's file is called once downloaded, since repositories give different sets the same file name."""
    named = (copy for copy in catalogue() if copy.name and copy.addresses == [address])
    return next((copy.name + PurePosixPath(address).suffix for copy in named), None)
