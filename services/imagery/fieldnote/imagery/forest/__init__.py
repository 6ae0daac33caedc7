"""Telling forest from other green ground, and its loss from a passing dip."""
