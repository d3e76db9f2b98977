"""What visitors choose to report."""
