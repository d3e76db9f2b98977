"""Whatever happens to a file, its spider gives records that can be stored, or one message."""

import io
import os
import random
import zipfile
from contextlib import suppress

import pytest

from gradcrawl.errors import UserError
from tests.support import FIXTURES
from tests.tables import read, zipped

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "12"))
SPIDERS = (
    "applicant_table admission_table placement_table programme_table salary_table rating_table lca perm ipeds "
    "scorecard carnegie nsf"
)
FILES = [(name, file) for name in SPIDERS.split() for file in sorted((FIXTURES / name).rglob("*.*"))]
PIECES = [*(bytes([byte]) for byte in b'\0\xff\x81",;\n\r-./<>9'), b"1e999", b"9" * 40, b"-5", "²٣".encode(), b"&#0;"]


def damaged(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(content) + 1)
        content[at : at + chance.choice([0, 0, 1, 3, 20])] = chance.choice([b"", *PIECES])
    return bytes(content)


def damaged_inside(content, chance):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice([name for name in members if name.startswith("xl/") and "theme" not in name])
    return zipped(members | {name: damaged(members[name], chance)})


@pytest.mark.parametrize(("spider", "file"), FILES, ids=[file.name for _, file in FILES])
def test_damaged_files(tmp_path, spider, file):
    for seed in range(ROUNDS):
        chance, content, copy = random.Random(seed), file.read_bytes(), tmp_path / file.name
        if seed % 4 == 0:
            content, copy = zipped({file.name: content}), tmp_path / "in.zip"
        inside = copy.suffix == ".xlsx" and seed % 2
        copy.write_bytes((damaged_inside if inside else damaged)(content, chance))
        with suppress(UserError):
            for value in (value for record in read(spider, copy).records for value in record.values()):
                assert b"\0" not in value.encode() if isinstance(value, str) else abs(value) < 2**31, seed
