"""LSD.law: the file of its decisions, and the spider."""
