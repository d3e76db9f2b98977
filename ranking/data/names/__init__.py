"""Matches typed names to schools and fields."""
