"""ORCID: saved replies of its API, its yearly archive, and the spider."""
