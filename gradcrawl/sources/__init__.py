"""What each source is, as `gradrank sources` lists it."""
