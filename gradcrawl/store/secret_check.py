"""Ties a store to its secret key. Under another key, every record would be stored a second time."""

from hashlib import blake2b

from sqlalchemy import Engine, select

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.store.schema import secret_check
from gradcrawl.store.secret import load_secret
from gradcrawl.store.upsert import insert_into


def store_secret(home: Home, engine: Engine) -> bytes:
    """The key that this store was written with; a new store adopts the home's key."""
    with engine.begin() as connection:
        recorded = select(secret_check.c.fingerprint)
        if connection.scalar(recorded) is None:
            adopt = insert_into(connection, secret_check).values(id=1, fingerprint=_fingerprint(load_secret(home)))
            connection.execute(adopt.on_conflict_do_nothing())
        expected = connection.scalar(recorded)
    if not home.key_file.exists() or _fingerprint(secret := load_secret(home)) != expected:
        problem = "is not the key that this store was written with" if home.key_file.exists() else "is missing"
        raise UserError(
            f"The secret key {home.key_file} {problem}, so records would be stored twice. "
            "Restore it from a backup or from another node, or start a new store."
        )
    return secret


def _fingerprint(secret: bytes) -> str:
    return blake2b(secret, digest_size=16, person=b"fingerprint").hexdigest()
