"""Tables of admission decisions: the published crawls, and the spider."""
