"""IPEDS: its surveys, how their files are read, and the spider."""
