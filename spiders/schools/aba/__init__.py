"""Law schools: the headers of their tables, their names, and the spider."""
