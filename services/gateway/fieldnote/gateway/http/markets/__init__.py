"""How the API shows what the analyst knows."""
