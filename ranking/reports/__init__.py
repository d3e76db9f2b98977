"""Pages and files that are read away from the site."""
