"""ORCID: the replies of its API, and the spider."""
