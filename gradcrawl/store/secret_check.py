"""The secret that keys every hash. It stays outside the database, which holds its fingerprint and refuses another."""

import os
import secrets
import tempfile
from contextlib import suppress
from hashlib import blake2b

from sqlalchemy import Engine, select

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.store.schema import secret_check
from gradcrawl.store.upsert import insert_into

SHORTEST_KEY, LONGEST_KEY = 32, blake2b.MAX_KEY_SIZE


def store_secret(home: Home, engine: Engine) -> bytes:
    """The key that this store was written with; a new store adopts the home's key."""
    with engine.begin() as connection:
        recorded = select(secret_check.c.fingerprint)
        if connection.scalar(recorded) is None:
            adopt = insert_into(connection, secret_check).values(id=1, fingerprint=_fingerprint(_sound_secret(home)))
            connection.execute(adopt.on_conflict_do_nothing())
        expected = connection.scalar(recorded)
    if not home.key_file.exists() or _fingerprint(secret := _load_secret(home)) != expected:
        problem = "is not the key that this store was written with" if home.key_file.exists() else "is missing"
        raise UserError(
            f"The secret key {home.key_file} {problem}, so records would be stored twice. "
            "Restore it from a backup or from another node, or start a new store."
        )
    return secret


def _sound_secret(home: Home) -> bytes:
    """Only a new store asks this of its key: one that has records must go on with the key that they have."""
    if not SHORTEST_KEY <= len(secret := _load_secret(home)) <= LONGEST_KEY:
        raise UserError(
            f"The secret key {home.key_file} has {len(secret)} characters, and needs {SHORTEST_KEY} to {LONGEST_KEY}. "
            "Copy it whole from another node, or delete it to have a new one made."
        )
    return secret


def _load_secret(home: Home) -> bytes:
    if not home.key_file.exists():
        home.path.mkdir(parents=True, exist_ok=True)
        # A link publishes the owner-only file whole, and the first of two racing crawls wins.
        with tempfile.NamedTemporaryFile("w", dir=home.path) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32))
            draft.flush()
            os.link(draft.name, home.key_file)
    return home.key_file.read_bytes().strip()


def _fingerprint(secret: bytes) -> str:
    return blake2b(secret, digest_size=16, person=b"fingerprint").hexdigest()
