"""Research that recurs, and the news that it brings."""
