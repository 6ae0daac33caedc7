"""Price series, and the track record."""
