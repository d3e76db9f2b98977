"""The files under a source: folders, zips and saved pages."""
