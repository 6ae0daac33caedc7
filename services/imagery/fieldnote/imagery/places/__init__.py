"""Regions found by name, or made from others."""
