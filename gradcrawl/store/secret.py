"""The secret that keys every hash of a person's id. It stays outside the database."""

import os
import secrets
import tempfile
from contextlib import suppress

from gradcrawl.home import Home


def load_secret(home: Home) -> bytes:
    if not home.key_file.exists():
        home.path.mkdir(parents=True, exist_ok=True)
        # A link publishes the owner-only file whole, and the first of two racing crawls wins.
        with tempfile.NamedTemporaryFile("w", dir=home.path) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.link(draft.name, home.key_file)
    return home.key_file.read_bytes().strip()
