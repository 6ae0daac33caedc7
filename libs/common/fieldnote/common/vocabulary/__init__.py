"""Facts that several services look up by name."""
