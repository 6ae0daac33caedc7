"""Scenes and results on a web map."""
