"""The chance of admission. Only fitting needs more than numpy."""
