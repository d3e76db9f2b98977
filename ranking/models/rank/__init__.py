"""The published ranker, and what all rankers share."""
