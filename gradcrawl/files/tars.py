"""Streams a tar of any size.

`tarfile.open` would keep a list of the members, read a header's extension of any length, and take a cut or damaged
header for the archive's end.
"""

from collections.abc import Iterator
from tarfile import BLOCKSIZE, DIRTYPE, HeaderError, TarInfo
from typing import IO

from gradcrawl.files.documents import GZIP_SIGNATURE, LARGEST_FILE, MEGABYTE, Document, check_size

TAR_SUFFIXES = (".tar", ".gz", ".tgz")
END = bytes(BLOCKSIZE)


def is_tar(document: Document) -> bool:
    """By its suffix or its start, since a download can be saved under any name."""
    with document.reading() as stream:
        start = stream.read(BLOCKSIZE)
    return (
        document.suffix in TAR_SUFFIXES or start.startswith(GZIP_SIGNATURE) or start[257:263] in (b"ustar\0", b"ustar ")
    )


def tar_members(document: Document, largest: int) -> Iterator[bytes | None]:
    """What each file in it holds, or None where that is over `largest`. Only a whole archive ends without an error."""
    with document.gunzipping() as stream:
        while (header := stream.read(BLOCKSIZE)) != END:
            try:
                member = TarInfo.frombuf(header, "ascii", "replace")
            except HeaderError:
                raise EOFError from None
            check_size(f"A file in {document.label}", member.size, LARGEST_FILE)
            size = 0 if member.type == DIRTYPE else max(member.size, 0)
            padded = size + -size % BLOCKSIZE
            if member.isfile() and size <= largest:
                yield _read(stream, padded)[:size]
                continue
            for done in range(0, padded, MEGABYTE):
                _read(stream, min(MEGABYTE, padded - done))
            if member.isfile():
                yield None
        stream.read(16 * MEGABYTE)  # past the padding to the end, where gzip compares its checksum


def _read(stream: IO[bytes], size: int) -> bytes:
    if len(content := stream.read(size)) < size:
        raise EOFError
    return content
