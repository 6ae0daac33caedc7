"""The plumbing that every service runs on."""
