"""The files under a source: one file, a folder, or the members of a zip."""

import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, cast

from gradcrawl.errors import FileError

MEGABYTE = 1 << 20
LARGEST_FILE = 4096 * MEGABYTE
LARGEST_UNPACKED = 8192 * MEGABYTE  # all that one zip holds, through the zips inside it
LARGEST_IN_MEMORY = 256 * MEGABYTE  # a page or other file that cannot be read as a stream
MOST_MEMBERS = 200_000
DEEPEST_ZIP = 3
GZIP_SIGNATURE = b"\x1f\x8b"

# What archivers, office programs and publishers leave beside the data.
_CLUTTER = re.compile(
    r"(^|/)(\.(?!\.?/)|~\$|__MACOSX/|(read_?me|licen[cs]e|changelog|citation|robots)\b[^/]*$)", re.IGNORECASE
)
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"}


@dataclass(frozen=True)
class Document:
    name: str  # its path below the source, through any zip
    open: Callable[[], IO[bytes]]
    alias: str | None = None  # stands in for a name that may be a person's

    @property
    def label(self) -> str:
        """What messages call it."""
        return self.alias or self.name

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @contextmanager
    def reading(self) -> Iterator[IO[bytes]]:
        """The open file. A fault in it, or in the zip around it, becomes a message."""
        with _explaining(self.label), self.open() as stream:
            yield stream

    @contextmanager
    def gunzipping(self) -> Iterator[IO[bytes]]:
        """As `reading`, through gzip if it is packed. Hosts and browsers unpack a file and leave it its name."""
        with self.reading() as stream:
            is_packed = stream.read(2) == GZIP_SIGNATURE
        with self.reading() as stream:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if is_packed else stream

    def read_bytes(self) -> bytes:
        with self.reading() as stream:
            content = stream.read(LARGEST_IN_MEMORY + 1)
        check_size(self.label, len(content), LARGEST_IN_MEMORY)
        return content


def check_size(label: str, size: int, limit: int) -> None:
    if size > limit:
        raise FileError(f"{label} is larger than the limit of {limit // MEGABYTE:,} MB. Split it into smaller files.")


def find_documents(source: Path, suffixes: Collection[str], alias: str | None = None) -> list[Document]:
    """The files with these suffixes in a folder or a zip. A file that is named outright may have any suffix."""
    label = alias or str(source)
    with _explaining(label):
        if not source.exists():
            raise FileError(f"{source} does not exist.")
        if not source.is_dir():
            return unpack(_on_disk(source, source.name, alias, suffixes), suffixes)
        names = {path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*")) if path.is_file()}
        files = [_on_disk(path, name, alias, suffixes) for name, path in names.items() if is_wanted(name, suffixes)]
    return _some([each for file in files for each in _Unpacker(suffixes).expand(file)], label, suffixes)


def unpack(document: Document, suffixes: Collection[str]) -> list[Document]:
    """The wanted members if the document is a zip, and otherwise the document."""
    return _some(list(_Unpacker(suffixes).expand(document)), document.label, suffixes)


def _some(documents: list[Document], label: str, suffixes: Collection[str]) -> list[Document]:
    if not documents:
        raise FileError(f"{label} holds no {', '.join(sorted(suffixes))} file.")
    return documents


def _on_disk(path: Path, name: str, alias: str | None, suffixes: Collection[str]) -> Document:
    document = Document(name, lambda: path.open("rb"), alias)
    if ".tar" not in suffixes:  # whatever reads a tar streams it, and limits each member
        check_size(document.label, path.stat().st_size, LARGEST_FILE)
    # A pipe can be read only once.
    return document if path.is_file() else Document(name, partial(BytesIO, document.read_bytes()), alias)


def is_wanted(name: str, suffixes: Collection[str]) -> bool:
    return PurePosixPath(name).suffix.lower() in (*suffixes, ".zip") and not _CLUTTER.search(name)


@dataclass
class _Unpacker:
    suffixes: Collection[str]
    size: int = 0
    members: int = 0

    def expand(self, document: Document, depth: int = 1) -> Iterator[Document]:
        archive = self._archive(document)
        if archive is None:
            yield document
            return
        if depth > DEEPEST_ZIP:
            raise FileError(f"{document.label} lies past the limit of {DEEPEST_ZIP} zips inside each other.")
        self.members += len(archive.filelist)
        if self.members > MOST_MEMBERS:
            raise FileError(f"{document.label} holds more than the limit of {MOST_MEMBERS:,} files.")
        wanted = [member for member in archive.filelist if is_wanted(member.filename, self.suffixes)]
        self.size += sum(member.file_size for member in wanted)  # zipfile never gives more than a member declares
        check_size(f"{document.label}, unpacked,", self.size, LARGEST_UNPACKED)
        for member in sorted(wanted, key=lambda member: member.filename):
            inner = Document(f"{document.name}/{member.filename}", partial(archive.open, member), document.alias)
            check_size(inner.label, member.file_size, LARGEST_FILE)
            if member.flag_bits & 1:
                raise FileError(f"{inner.label} is protected by a password. Unpack it first.")
            yield from self.expand(inner, depth + 1)

    def _archive(self, document: Document) -> zipfile.ZipFile | None:
        if document.suffix in self.suffixes:
            return None
        if document.suffix != ".zip":
            with document.reading() as stream:
                if stream.read(4) != b"PK\x03\x04":
                    return None
        with _explaining(document.label):
            archive = zipfile.ZipFile(document.open())  # stays open for as long as its members are in use
        return None if _WORKBOOK_PARTS & set(archive.namelist()) else archive


@contextmanager
def _explaining(label: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeDecodeError):
        raise FileError(f"{label} is damaged or incomplete. Download or save it again.") from None
    except NotImplementedError:
        raise FileError(f"{label} is packed by a method that cannot be read. Unpack it first.") from None
    except OSError as error:
        raise FileError(f"{label} cannot be read: {error.strerror or 'it is damaged'}.") from None
