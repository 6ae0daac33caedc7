"""The event log as JSON Lines, out and back in."""
