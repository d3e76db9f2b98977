"""Who hires graduates, and how well each employer pays and is rated."""
