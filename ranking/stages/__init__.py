"""The stages of a build: the only code that fits models for serving."""
