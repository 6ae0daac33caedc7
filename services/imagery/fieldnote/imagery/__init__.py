"""Scenes, regions, and what is measured from their pixels."""
