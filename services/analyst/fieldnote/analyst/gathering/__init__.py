"""The first step of a run, and everything that is fetched from outside."""
