"""What to listen for, how to say things, and voice notes."""
