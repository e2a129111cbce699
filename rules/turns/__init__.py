"""Initiative, passes and rounds."""
