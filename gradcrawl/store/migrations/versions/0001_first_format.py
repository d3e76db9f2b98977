"""The first format, from which later migrations start.

No store is older, and a new one is made from `gradcrawl.store.schema`, so nothing ever upgrades to it.
"""

revision = "0001"
down_revision = None
