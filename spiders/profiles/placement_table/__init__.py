"""Tables of placements: the published sets, and the spider."""
