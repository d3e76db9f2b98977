"""Writers and readers of a build folder."""
