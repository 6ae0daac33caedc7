"""`fieldnote doctor`. It starts nothing, and leaves everything as it found it."""
