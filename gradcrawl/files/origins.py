"""Where each document of a source lies, which is what the store knows it by."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path, PurePosixPath
from typing import NamedTuple

_COPY_MARK = re.compile(r"^copy of |( ?\(\d+\)|\W+copy( \d+)?)$")  # as browsers and file managers add


class Release(NamedTuple):
    series: str  # a table that its publisher issues again, under another name
    order: str  # later ones sort later


@dataclass(frozen=True)
class SourceFile:
    container: str  # a file's real path, or its address
    member: str = ""  # what follows that in a zip, from its slash on
    sheet: str = ""
    release: Release | None = None

    @property
    def address(self) -> str:
        return self.container + self.member + self.sheet

    @property
    def within(self) -> list[str]:
        """Itself, and each zip and folder around it."""
        return list(accumulate((self.container + self.member).split("/"), lambda left, right: f"{left}/{right}"))

    @property
    def name(self) -> str:
        """What a copy of it is likely to be called, in any format."""
        return _COPY_MARK.sub("", PurePosixPath(self.container + self.member).stem.casefold())


def real_path(path: str | Path) -> str:
    return Path(os.path.realpath(os.path.expanduser(path))).as_posix()  # noqa: PTH111


def on_disk(source: Path) -> dict[str, str]:
    """The real path of each file of a source, by the name that its documents start with."""
    if not source.is_dir():
        return {source.name: real_path(source)}
    return {path.relative_to(source).as_posix(): real_path(path) for path in source.rglob("*") if path.is_file()}


def locate(name: str, containers: Mapping[str, str]) -> tuple[str, str] | None:
    """The container and the member of a document with this name."""
    start = next((each for each in SourceFile(name).within if each in containers), None)
    return None if start is None else (containers[start], name.removeprefix(start))
