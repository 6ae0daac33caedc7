"""The insight, the critic, and the history of calls."""
