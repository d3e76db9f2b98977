"""From the store to clean frames."""
