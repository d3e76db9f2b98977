"""Each model has `fit` and `predict`, and reads and writes no file."""
