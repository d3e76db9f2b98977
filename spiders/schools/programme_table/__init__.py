"""Tables of programme facts: their headers, their cells, the published ones, and the spider."""
