"""Records on their way out, in feeds and spreadsheets."""
