"""Erases a person: finds what is theirs, blanks the log, and sees the services through."""
