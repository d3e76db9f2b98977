"""The papers' other rankers."""
