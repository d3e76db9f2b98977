"""What rankers learn: one module for each kind of outcome, each giving a value and its precision."""
