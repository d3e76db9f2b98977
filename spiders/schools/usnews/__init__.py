"""US News: its lists of schools, and the spider."""
